import { randomUUID } from 'node:crypto';
import {
  type CallContext,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  type ServerQuestion,
  STATELESS_REVISION,
} from '@plugyard/core';
import type { Ask, CallRequest, RequestContext } from './request.js';

const ASKABLE = ['elicitation', 'sampling', 'roots'];

export function takesQuestions({ capabilities }: RequestContext): boolean {
  return isJsonObject(capabilities) && ASKABLE.some((name) => name in capabilities);
}

/** How a plugin's server reaches this client. Undefined if the client takes no questions and wants no log. */
export function callContext(
  request: CallRequest,
  context: RequestContext,
  ask: Ask | undefined,
): CallContext | undefined {
  const { revision, capabilities, logLevel, presence } = context;
  if (!ask && !logLevel) return undefined;
  const isStateless = revision >= STATELESS_REVISION;
  // A server that keeps no state between rounds lets its client send the answers along with a first request.
  const given = new Map(Object.entries(request.inputResponses ?? {}));
  const offered = Object.entries(ask && isJsonObject(capabilities) ? capabilities : {});
  return {
    // A stateless client can be asked only in the response to one call, so each of its calls counts as a client.
    client: isStateless ? request : presence,
    capabilities: Object.fromEntries(offered.filter(([name]) => ASKABLE.includes(name))),
    async ask(question, signal) {
      const { key = '' } = question;
      const early = given.get(key);
      given.delete(key);
      const answer = early ?? (await ask?.(forRevision(question, isStateless), signal));
      if (isJsonObject(answer)) return answer;
      throw new PlugyardError('INPUT_INVALID', `The client's answer to ${question.method} is not an object.`);
    },
    logLevel,
    notify(method, params) {
      if (method === 'notifications/message' || !isStateless) context.notify({ method, params });
    },
  };
}

/** Tasks and progress tokens mean something only between the host and the server. */
function forRevision(question: ServerQuestion, isStateless: boolean): ServerQuestion {
  const { task: _task, _meta, elicitationId = randomUUID(), ...members } = question.params;
  const own = Object.entries(isJsonObject(_meta) ? _meta : {}).filter(
    ([key]) => key !== 'progressToken' && !key.startsWith('io.modelcontextprotocol/'),
  );
  const params: JsonObject = {
    ...members,
    ...(members.mode === 'url' && !isStateless && { elicitationId }),
    ...(own.length > 0 && { _meta: Object.fromEntries(own) }),
  };
  return { ...question, params };
}
