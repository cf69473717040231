import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  type ElicitRequestFormParams,
  INVALID_PARAMS,
  type InputRequiredResult,
  ProtocolError,
} from '@modelcontextprotocol/server';
import { abortWith, type Clock, deferred, type ToolResult } from '@plugyard/core';
import type { Elicit } from './elicitation.js';
import type { CallRequest, Watch } from './tool-calls.js';

/** Longer than an approval waits, since a call that was approved elsewhere keeps its result for the client. */
const KEPT_MS = 15 * 60_000;
const MAX_KEPT = 200;

export interface Retry extends CallRequest {
  state: string;
  inputResponses: Record<string, unknown> | undefined;
}

interface Question {
  form: ElicitRequestFormParams;
  withdrawn: AbortSignal;
  answer: (response: unknown) => void;
}

/** A call that outlives the request that started it. */
interface OpenCall {
  request: CallRequest;
  stop: AbortController;
  result: Promise<ToolResult>;
  /** That of the request that waits for it now. */
  watch: Watch;
}

/**
 * Elicitation in the stateless revision: the server answers `input_required`, and the client sends the call again with
 * its user's answer. Meanwhile the first call waits here, so it is logged once and runs once. The state that the client
 * carries is only a random key to it, good for one use with the same tool and input.
 */
export class RoundTrips {
  readonly #clock: Clock;
  readonly #kept = new Map<string, { call: OpenCall; question: Question; cancelExpiry: () => void }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  start(
    request: CallRequest,
    watch: Watch,
    run: (watch: Watch, elicit: Elicit) => Promise<ToolResult>,
  ): Promise<ToolResult | InputRequiredResult> {
    const stop = new AbortController();
    const asked = deferred<Question>();
    const result = run(
      { signal: stop.signal, onProgress: (progress) => call.watch.onProgress?.(progress) },
      (form, withdrawn) => new Promise((answer) => asked.resolve({ form, withdrawn, answer })),
    );
    const call: OpenCall = { request, stop, result, watch };
    return this.#follow(call, Promise.race([result, asked.promise]));
  }

  async resume(retry: Retry, watch: Watch): Promise<ToolResult | InputRequiredResult> {
    const kept = this.#kept.get(retry.state);
    if (!kept || !isSameCall(kept.call.request, retry)) {
      const message = 'The requestState is unknown, used or expired, or belongs to another call. Nothing new was run.';
      throw new ProtocolError(INVALID_PARAMS, message);
    }
    this.#forget(retry.state);
    const { call, question } = kept;
    const response = retry.inputResponses?.approval;
    if (response === undefined && !question.withdrawn.aborted) return this.#keep(call, question);
    call.watch = watch;
    question.answer(response);
    return this.#follow(call, call.result);
  }

  close(): void {
    for (const state of this.#kept.keys()) this.#abandon(state);
  }

  async #follow(call: OpenCall, next: Promise<ToolResult | Question>): Promise<ToolResult | InputRequiredResult> {
    const outcome = await next.finally(abortWith(call.stop, call.watch.signal));
    return 'form' in outcome ? this.#keep(call, outcome) : outcome;
  }

  #keep(call: OpenCall, question: Question): InputRequiredResult {
    const state = randomUUID();
    call.watch = {};
    this.#kept.set(state, { call, question, cancelExpiry: this.#clock.after(KEPT_MS, () => this.#abandon(state)) });
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#abandon(oldest);
    return {
      resultType: 'input_required',
      inputRequests: { approval: { method: 'elicitation/create', params: question.form } },
      requestState: state,
    };
  }

  #abandon(state: string): void {
    this.#kept.get(state)?.call.stop.abort();
    this.#forget(state);
  }

  #forget(state: string): void {
    this.#kept.get(state)?.cancelExpiry();
    this.#kept.delete(state);
  }
}

function isSameCall(first: CallRequest, second: CallRequest): boolean {
  return first.name === second.name && isDeepStrictEqual(first.input ?? {}, second.input ?? {});
}
