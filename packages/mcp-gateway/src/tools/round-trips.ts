import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  type ElicitRequestFormParams,
  INVALID_PARAMS,
  type InputRequiredResult,
  ProtocolError,
} from '@modelcontextprotocol/server';
import { abortWith, type Clock, deferred, type ToolResult } from '@plugyard/core';
import type { CallControls, CallRequest, Elicit } from './request.js';

/** Longer than an approval waits, since a call that was approved elsewhere keeps its result for the client. */
const PARKED_MS = 15 * 60_000;
const MAX_PARKED = 200;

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
  /** Those that the client has not been shown yet. It gets one in each round trip. */
  questions: Question[];
  onQuestion?: () => void;
  /** Those of the request that is now waiting for the result. */
  controls: CallControls;
}

/**
 * Elicitation in the stateless revision: the server answers `input_required`, and the client sends the call again with
 * its user's answer. Meanwhile the first call is parked here, so it is logged once and runs once. The `requestState`
 * is only a random key to it, valid for one use with the same tool and input.
 */
export class RoundTrips {
  readonly #clock: Clock;
  readonly #parked = new Map<string, { call: OpenCall; question: Question; cancelExpiry: () => void }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  start(
    request: CallRequest,
    controls: CallControls,
    run: (controls: CallControls, elicit: Elicit) => Promise<ToolResult>,
  ): Promise<ToolResult | InputRequiredResult> {
    const stop = new AbortController();
    const questions: Question[] = [];
    const result = run(
      { signal: stop.signal, onProgress: (progress) => call.controls.onProgress?.(progress) },
      async (form, withdrawn) => {
        const { promise, resolve: answer } = deferred<unknown>();
        questions.push({ form, withdrawn, answer });
        queueMicrotask(() => call.onQuestion?.());
        return promise;
      },
    );
    const call: OpenCall = { request, stop, result, questions, controls };
    return this.#follow(call);
  }

  async resume(retry: Retry, controls: CallControls): Promise<ToolResult | InputRequiredResult> {
    const parked = this.#parked.get(retry.state);
    if (!parked || !isSameCall(parked.call.request, retry)) {
      const message = 'The requestState is unknown, used or expired, or belongs to another call. Nothing new was run.';
      throw new ProtocolError(INVALID_PARAMS, message);
    }
    this.#forget(retry.state);
    const { call, question } = parked;
    const response = retry.inputResponses?.approval;
    if (response === undefined && !question.withdrawn.aborted) return this.#park(call, question);
    call.controls = controls;
    question.answer(response);
    return this.#follow(call);
  }

  close(): void {
    for (const state of this.#parked.keys()) this.#abandon(state);
  }

  async #follow(call: OpenCall): Promise<ToolResult | InputRequiredResult> {
    const next = Promise.race([call.result, nextQuestion(call)]);
    const outcome = await next.finally(abortWith(call.stop, call.controls.signal));
    return 'form' in outcome ? this.#park(call, outcome) : outcome;
  }

  #park(call: OpenCall, question: Question): InputRequiredResult {
    const state = randomUUID();
    call.controls = {};
    this.#parked.set(state, { call, question, cancelExpiry: this.#clock.after(PARKED_MS, () => this.#abandon(state)) });
    for (const oldest of [...this.#parked.keys()].slice(0, -MAX_PARKED)) this.#abandon(oldest);
    return {
      resultType: 'input_required',
      inputRequests: { approval: { method: 'elicitation/create', params: question.form } },
      requestState: state,
    };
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

async function nextQuestion(call: OpenCall): Promise<Question> {
  for (;;) {
    const question = call.questions.shift();
    if (question && !question.withdrawn.aborted) return question;
    if (!question) await new Promise<void>((resolve) => (call.onQuestion = resolve));
  }
}

function isSameCall(first: CallRequest, second: CallRequest): boolean {
  return first.name === second.name && isDeepStrictEqual(first.input ?? {}, second.input ?? {});
}
