import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
import {
  deferred,
  type Deferred,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  type ServerQuestion,
  untilAborted,
} from '@plugyard/core';
import { isRequestId } from '../json-rpc.js';

/**
 * The requests that are sent to the client of one connection. They are not the SDK's: it counts from 0, and a 1.x
 * client ignores a cancellation of id 0, so its form would stay open.
 */
export class ClientQuestions {
  readonly #open = new Map<RequestId, Deferred<unknown>>();
  #lastId = 0;
  #roots: unknown;
  #rootsVersion = 0;

  /** `keepsRoots`: the client says when its roots change, so it need not be asked for them with every call. */
  async ask(
    { method, params }: ServerQuestion,
    signal: AbortSignal,
    { send, keepsRoots }: { send: (message: JSONRPCMessage) => void; keepsRoots: boolean },
  ): Promise<unknown> {
    if (method === 'roots/list' && this.#roots) return this.#roots;
    const [id, rootsVersion] = [++this.#lastId, this.#rootsVersion];
    const answered = deferred<unknown>();
    this.#open.set(id, answered);
    send({ jsonrpc: '2.0', id, method, params });
    try {
      const answer = await untilAborted(answered.promise, signal);
      if (method === 'roots/list' && keepsRoots && rootsVersion === this.#rootsVersion) this.#roots = answer;
      return answer;
    } finally {
      this.#open.delete(id);
      if (signal.aborted) send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    }
  }

  takeAnswer({ id, result, error }: JsonObject): void {
    const question = isRequestId(id) ? this.#open.get(id) : undefined;
    if (result !== undefined) return question?.resolve(result);
    const reason = isJsonObject(error) && typeof error.message === 'string' ? `: ${error.message}` : '.';
    question?.reject(new PlugyardError('NOT_ALLOWED', `The client refused the request${reason}`));
  }

  forgetRoots(): void {
    this.#roots = undefined;
    this.#rootsVersion++;
  }
}
