import { setTimeout as sleep } from 'node:timers/promises';
import { isJsonObject, type Json, type JsonObject, PlugyardError } from '@plugyard/core';
import { RpcError } from './errors.js';
import { objectsOf } from './fields.js';
import type { Operation } from './operation.js';
import { ask, isQuestion } from './questions.js';
import { listRoots } from './roots.js';
import { Wait } from './wait.js';

const MAX_ROUNDS = 100;
/** Between the rounds of a server that wants nothing but to be asked again. */
const RETRY_MS = 250;
const POLL_MS = { least: 100, usual: 1000, most: 10_000 };
const CANCEL_TIMEOUT_MS = 5000;

/** A request whose first result is not the last. */
export interface FollowUp {
  operation: Operation;
  ownFolders: readonly string[];
  /** Sends the request again, with these parameters added. */
  retry(more: JsonObject): Promise<JsonObject>;
  request(method: string, params: JsonObject, wait: Wait): Promise<JsonObject>;
}

/** Revision 2026-07-28: answers the questions in a result, and waits for its task, until there is a complete one. */
export async function complete(first: JsonObject, followUp: FollowUp): Promise<Json> {
  let result = first;
  for (let round = 0; result.resultType === 'input_required'; round++) {
    if (round === MAX_ROUNDS)
      throw new PlugyardError('TOOL_FAILED', `The server still asked for more input after ${MAX_ROUNDS} rounds.`);
    const { inputRequests = {} } = objectsOf(result, 'inputRequests');
    const { requestState } = result;
    const hasQuestions = Object.keys(inputRequests).length > 0;
    if (!hasQuestions) await pause(RETRY_MS, followUp.operation.wait);
    result = await followUp.retry({
      ...(hasQuestions && { inputResponses: await answerAll(inputRequests, followUp) }),
      ...(typeof requestState === 'string' && { requestState }),
    });
  }
  return result.resultType === 'task' ? followTask(result, followUp) : result;
}

/** Revision 2025-11-25: `tasks/result` gives the outcome, and lets the server ask its questions. */
export function finishTask(task: JsonObject, followUp: FollowUp): Promise<Json> {
  const { wait } = followUp.operation;
  const { taskId = null } = task;
  return cancellingOnFailure(taskId, followUp, async () => {
    const outcome = followUp.request('tasks/result', { taskId }, wait);
    const done = new AbortController();
    const poll = async (state: JsonObject): Promise<void> => {
      for (let known = state; ; known = await followUp.request('tasks/get', { taskId }, wait)) {
        report(known, followUp.operation);
        await sleep(pollMs(known.pollInterval), undefined, { signal: done.signal });
      }
    };
    // The polls only report progress. The outcome has the error, if there is one.
    poll(task).catch(() => {});
    return outcome.finally(() => done.abort());
  });
}

function followTask(created: JsonObject, followUp: FollowUp): Promise<Json> {
  const { wait } = followUp.operation;
  const { taskId = null } = created;
  const answered = new Set<string>();
  return cancellingOnFailure(taskId, followUp, async () => {
    for (;;) {
      const task = await followUp.request('tasks/get', { taskId }, wait);
      if (task.status === 'completed') return task.result ?? null;
      if (task.status === 'failed' || task.status === 'cancelled')
        throw new RpcError(task.error ?? task.statusMessage ?? `The server's task ended as ${task.status}.`);
      report(task, followUp.operation);
      const open = Object.entries(objectsOf(task, 'inputRequests').inputRequests ?? {}).filter(
        ([key]) => !answered.has(key),
      );
      for (const [key] of open) answered.add(key);
      if (open.length > 0) {
        const inputResponses = await answerAll(Object.fromEntries(open), followUp);
        await followUp.request('tasks/update', { taskId, inputResponses }, wait);
      } else await pause(pollMs(task.pollIntervalMs), wait);
    }
  });
}

async function cancellingOnFailure(taskId: Json, followUp: FollowUp, follow: () => Promise<Json>): Promise<Json> {
  try {
    return await follow();
  } catch (error) {
    // The caller already has its error, and a task that cannot be cancelled expires.
    const wait = new Wait('The cancellation', CANCEL_TIMEOUT_MS, undefined);
    if (!(error instanceof RpcError)) followUp.request('tasks/cancel', { taskId }, wait).catch(() => {});
    throw error;
  }
}

function answerAll(requests: JsonObject, { operation, ownFolders }: FollowUp): Promise<JsonObject> {
  return operation.wait.for(async (signal) => {
    const answers = Object.entries(requests).map(async ([key, request]): Promise<[string, JsonObject]> => {
      if (!isJsonObject(request) || !isQuestion(request.method))
        throw new PlugyardError('REPLY_INVALID', 'The server asked for a kind of input that MCP does not have.');
      const question = { method: request.method, params: objectsOf(request, 'params').params ?? {}, key };
      if (question.method !== 'roots/list') return [key, await ask(question, [operation], signal)];
      return [key, { roots: await listRoots(question, [operation], ownFolders, signal) }];
    });
    return Object.fromEntries(await Promise.all(answers));
  });
}

/** A task that is still there counts as progress. */
function report({ statusMessage }: JsonObject, { wait, onProgress }: Operation): void {
  wait.extend();
  if (typeof statusMessage === 'string') onProgress?.({ message: statusMessage });
}

function pollMs(wanted: Json | undefined): number {
  return typeof wanted === 'number' ? Math.min(Math.max(wanted, POLL_MS.least), POLL_MS.most) : POLL_MS.usual;
}

function pause(delayMs: number, wait: Wait): Promise<void> {
  return wait.for((signal) => sleep(delayMs, undefined, { signal }));
}
