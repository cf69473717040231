import {
  type CallContext,
  type Caller,
  isJsonObject,
  type JsonObject,
  type ServerQuestion,
  takesQuestion,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Run } from '../lifecycle/run.js';
import type { Questions } from '../questions/questions.js';
import { cutRoots } from './cut-roots.js';
import { elicitFromOwner, OWNER_MODES } from './owner-forms.js';

/** The client of every call that has none to ask. Their questions all go to the owner, so they need not take turns. */
const NOBODY = {};

/**
 * What a server may ask during this call, and of whom. Secrets are masked in all that reaches the caller. Sampling needs
 * its grant, roots are cut down to what the jail can see, and a form that the caller cannot show goes to the owner.
 */
export function contextFor(caller: Caller, run: Run, questions: Questions): CallContext | undefined {
  const { instance, masks } = run.config;
  // A plugin that is held to its manifest asks only in the ways that the manifest declares.
  if (!instance.plugin.toolPolicy.undeclared) return undefined;
  const own = caller.context;
  const { elicitation, sampling, roots } = own?.capabilities ?? {};
  const maySample = instance.grants.some(({ kind }) => kind === 'sampling');
  const modes = isJsonObject(elicitation) ? ('url' in elicitation ? elicitation : { form: {}, ...elicitation }) : {};
  const capabilities: JsonObject = {
    elicitation: { ...OWNER_MODES, ...modes },
    ...(maySample && isJsonObject(sampling) && { sampling }),
    ...(isJsonObject(roots) && { roots }),
  };

  async function ask({ params, ...rest }: ServerQuestion, signal: AbortSignal): Promise<JsonObject> {
    const question = { ...rest, params: masks.data.json(withoutExactNumbers(params)) };
    if (!own || !takesQuestion(own.capabilities, question))
      return elicitFromOwner(questions, { instance: instance.id, caller, params: question.params }, signal);
    const answer = await own.ask(question, signal);
    if (question.method !== 'roots/list' || !run.visibleFolders) return answer;
    return { roots: cutRoots(answer.roots, run.visibleFolders) };
  }

  return {
    client: own?.client ?? NOBODY,
    capabilities,
    ask,
    logLevel: own?.logLevel,
    notify: own && ((method, params) => own.notify?.(method, masks.message.json(withoutExactNumbers(params)))),
  };
}
