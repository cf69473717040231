import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { INVALID_PARAMS, type InputRequiredResult, ProtocolError } from '@modelcontextprotocol/server';
import {
  abortWith,
  type Clock,
  deferred,
  type Deferred,
  type Progress,
  type ServerQuestion,
  untilAborted,
} from '@plugyard/core';
import type { Ask, CallRequest, RequestContext } from './request.js';

/** Longer than an approval waits, since a call that was approved elsewhere keeps its result for the client. */
const PARKED_MS = 15 * 60_000;
const MAX_PARKED = 200;

/** How a call reaches the request that is waiting for its result. */
export interface Controls extends Pick<RequestContext, 'signal' | 'notify'> {
  onProgress: ((progress: Progress) => void) | undefined;
}

/** A call that outlives the request that started it. */
interface OpenCall {
  method: string;
  request: CallRequest;
  stop: AbortController;
  result: Promise<object>;
  /** The questions that await an answer, by their key in `inputRequests`. */
  questions: Map<string, { question: ServerQuestion; answer: (response: unknown) => void }>;
  asked: Deferred<undefined>;
  /** Absent while it is parked. */
  controls: Controls | undefined;
}

/**
 * Questions in the stateless revision: the server answers `input_required`, and the client sends the call again with
 * the answers. Meanwhile the first call is parked here, so it is logged once and runs once. The `requestState` is only
 * a random key to it, valid for one use with the same request.
 */
export class RoundTrips {
  readonly #clock: Clock;
  readonly #parked = new Map<string, { call: OpenCall; shown: OpenCall['questions']; cancelExpiry: () => void }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  start<Result extends object>(
    method: string,
    request: CallRequest,
    controls: Controls,
    run: (controls: Controls, ask: Ask) => Promise<Result>,
  ): Promise<Result | InputRequiredResult> {
    const stop = new AbortController();
    const call = { method, request, stop, controls, questions: new Map(), asked: deferred() } as OpenCall;
    const relayed: Controls = {
      signal: stop.signal,
      onProgress: (progress) => call.controls?.onProgress?.(progress),
      notify: (notification) => call.controls?.notify(notification),
    };
    call.result = run(relayed, (question, signal) => enqueue(call, question, signal));
    return this.#follow(call, controls);
  }

  async resume<Result extends object>(
    method: string,
    retry: CallRequest & { state: string },
    controls: Controls,
  ): Promise<Result | InputRequiredResult> {
    const { call, shown } = this.#parked.get(retry.state) ?? {};
    if (call?.method !== method || !isSameCall(call.request, retry)) {
      const message = 'The requestState is unknown, used or expired, or belongs to another call. Nothing new was run.';
      throw new ProtocolError(INVALID_PARAMS, message);
    }
    this.#forget(retry.state);
    for (const [key, response] of Object.entries(retry.inputResponses ?? {})) {
      // A question that was withdrawn may have left its key to one that the client has not seen.
      const question = shown?.get(key);
      if (!question || question !== call.questions.get(key)) continue;
      call.questions.delete(key);
      question.answer(response);
    }
    return this.#follow(call, controls);
  }

  close(): void {
    for (const state of this.#parked.keys()) this.#abandon(state);
  }

  async #follow<Result extends object>(call: OpenCall, controls: Controls): Promise<Result | InputRequiredResult> {
    call.controls = controls;
    const unlink = abortWith(call.stop, controls.signal);
    try {
      while (call.questions.size === 0) {
        call.asked = deferred();
        const result = await Promise.race([call.result, call.asked.promise]);
        if (result) return result as Result;
        // A server may ask several things at once, and they belong in one round.
        await nextTurn();
      }
      return this.#park(call);
    } finally {
      unlink();
    }
  }

  #park(call: OpenCall): InputRequiredResult {
    const state = randomUUID();
    call.controls = undefined;
    const cancelExpiry = this.#clock.after(PARKED_MS, () => this.#abandon(state));
    this.#parked.set(state, { call, shown: new Map(call.questions), cancelExpiry });
    for (const oldest of [...this.#parked.keys()].slice(0, -MAX_PARKED)) this.#abandon(oldest);
    const requests = [...call.questions].map(([key, { question }]) => [
      key,
      { method: question.method, params: question.params },
    ]);
    const inputRequests = Object.fromEntries(requests) as InputRequiredResult['inputRequests'];
    return { resultType: 'input_required', inputRequests, requestState: state };
  }

  #abandon(state: string): void {
    this.#parked.get(state)?.call.stop.abort();
    this.#forget(state);
  }

  #forget(state: string): void {
    this.#parked.get(state)?.cancelExpiry();
    this.#parked.delete(state);
  }
}

async function enqueue(call: OpenCall, question: ServerQuestion, signal: AbortSignal): Promise<unknown> {
  let key = question.key ?? question.method;
  while (call.questions.has(key)) key += '+';
  const { promise, resolve: answer } = deferred<unknown>();
  const entry = { question, answer };
  const withdraw = (): void => {
    if (call.questions.get(key) === entry) call.questions.delete(key);
  };
  call.questions.set(key, entry);
  call.asked.resolve(undefined);
  return untilAborted(promise, signal).finally(withdraw);
}

function isSameCall(first: CallRequest, second: CallRequest): boolean {
  return first.name === second.name && isDeepStrictEqual(first.input ?? {}, second.input ?? {});
}
