import type { ProgressToken } from '@modelcontextprotocol/server';
import type { Clock, Progress } from '@plugyard/core';
import type { RequestContext } from './request.js';

/** Well within the 60 seconds after which most clients give up on a silent call. */
const HEARTBEAT_MS = 10_000;
const TOTAL = 100;
/** MCP requires each value to be greater than the last, even when there was no progress. */
const LEAST_STEP = 0.001;

/** Forwards a call's progress, and repeats it while the call is silent, such as during the wait for an approval. */
export class ProgressReporter {
  readonly #token: ProgressToken;
  readonly #context: RequestContext;
  readonly #clock: Clock;
  #value = -LEAST_STEP;
  #hasTotal = false;
  #cancelHeartbeat: (() => void) | undefined;

  constructor(token: ProgressToken, context: RequestContext, clock: Clock) {
    this.#token = token;
    this.#context = context;
    this.#clock = clock;
    this.#repeatLater(undefined);
  }

  readonly report = ({ fraction, message }: Progress): void => {
    if (!this.#cancelHeartbeat || this.#context.signal.aborted) return;
    this.#hasTotal ||= fraction !== undefined;
    this.#value = Math.max((fraction ?? 0) * TOTAL, this.#value + LEAST_STEP);
    const total = this.#hasTotal ? Math.max(TOTAL, this.#value) : undefined;
    this.#context.notify({
      method: 'notifications/progress',
      params: { progressToken: this.#token, progress: this.#value, total, message },
    });
    this.#repeatLater(message);
  };

  stop(): void {
    this.#cancelHeartbeat?.();
    this.#cancelHeartbeat = undefined;
  }

  #repeatLater(message: string | undefined): void {
    this.stop();
    this.#cancelHeartbeat = this.#clock.after(HEARTBEAT_MS, () => this.report({ message }));
  }
}
