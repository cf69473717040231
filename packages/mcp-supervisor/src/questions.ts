import {
  abortWith,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  type ServerQuestion,
  takesQuestion,
} from '@plugyard/core';
import { objectsOf } from './fields.js';
import type { Operation } from './operation.js';

const QUESTION_TIMEOUT_MS = 15 * 60_000;
/** A client lists its roots without asking anybody. */
const ROOTS_TIMEOUT_MS = 10_000;
const SUBJECTS: Record<ServerQuestion['method'], string> = {
  'elicitation/create': 'ask its user',
  'sampling/createMessage': "use its model. That takes a client that offers sampling, and the owner's grant",
  'roots/list': 'list its roots',
};

export function isQuestion(method: unknown): method is ServerQuestion['method'] {
  return typeof method === 'string' && Object.hasOwn(SUBJECTS, method);
}

/** Puts a question to the one client of `operations`, whose clocks stand still meanwhile. */
export async function ask(question: ServerQuestion, operations: Operation[], signal: AbortSignal): Promise<JsonObject> {
  const context = operations.at(-1)?.context;
  if (!context || !takesQuestion(context.capabilities, question)) {
    throw new PlugyardError('NOT_ALLOWED', `This caller does not let the server ${SUBJECTS[question.method]}.`);
  }
  const stop = new AbortController();
  const timeoutMs = question.method === 'roots/list' ? ROOTS_TIMEOUT_MS : QUESTION_TIMEOUT_MS;
  const expire = (): void => stop.abort(new PlugyardError('CANCELLED', `Nobody answered in ${timeoutMs / 1000} s.`));
  const timer = setTimeout(expire, timeoutMs);
  const undo = [abortWith(stop, signal), ...operations.map(({ wait }) => wait.pause())];
  try {
    const answer = await context.ask(question, stop.signal);
    const { form } = objectsOf(objectsOf(context.capabilities, 'elicitation').elicitation ?? {}, 'form');
    return form?.applyDefaults === true ? withDefaults(answer, question.params) : answer;
  } finally {
    clearTimeout(timer);
    for (const step of undo) step();
  }
}

function withDefaults(answer: JsonObject, { requestedSchema }: JsonObject): JsonObject {
  if (answer.action !== 'accept' || !isJsonObject(requestedSchema)) return answer;
  const defaults = Object.entries(objectsOf(requestedSchema, 'properties').properties ?? {}).flatMap(([name, field]) =>
    isJsonObject(field) && field.default !== undefined ? [[name, field.default] as const] : [],
  );
  return { ...answer, content: { ...Object.fromEntries(defaults), ...objectsOf(answer, 'content').content } };
}
