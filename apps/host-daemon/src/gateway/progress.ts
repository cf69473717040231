import type { ProgressToken } from '@modelcontextprotocol/server';
import type { Clock, Progress } from '@plugyard/core';
import type { Exchange } from './tool-calls.js';

/** Well within the 60 seconds after which most clients give up on a silent call. */
const HEARTBEAT_MS = 10_000;
const TOTAL = 100;
/** MCP wants each value above the last, even when nothing has moved. */
const LEAST_STEP = 0.001;

/** Passes a call's progress on, and repeats it while the call is silent, as it is when it waits for an approval. */
export class ProgressReporter {
  readonly #token: ProgressToken;
  readonly #exchange: Exchange;
  readonly #clock: Clock;
  #value = -LEAST_STEP;
  #hasTotal = false;
  #cancelHeartbeat: (() => void) | undefined;

  constructor(token: ProgressToken, exchange: Exchange, clock: Clock) {
    this.#token = token;
    this.#exchange = exchange;
    this.#clock = clock;
    this.#repeatLater(undefined);
  }

  readonly report = ({ fraction, message }: Progress): void => {
    if (!this.#cancelHeartbeat || this.#exchange.signal.aborted) return;
    this.#hasTotal ||= fraction !== undefined;
    this.#value = Math.max((fraction ?? 0) * TOTAL, this.#value + LEAST_STEP);
    const total = this.#hasTotal ? Math.max(TOTAL, this.#value) : undefined;
    this.#exchange.notify({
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
