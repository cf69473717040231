import { getEventListeners } from 'node:events';

const MAX_SPARE = 64;

/**
 * The controllers of one connection's calls. On Node 20 every new signal has a hidden class of its own, which costs a
 * tenth of a quick call. So one that has not fired, and that nothing listens to any more, serves the next call.
 */
export class CallControllers {
  readonly #spare: AbortController[] = [];

  take(): AbortController {
    return this.#spare.pop() ?? new AbortController();
  }

  /** For when its call has ended. */
  release(controller: AbortController): void {
    const { signal } = controller;
    const isUnused = !signal.aborted && getEventListeners(signal, 'abort').length === 0;
    if (isUnused && this.#spare.length < MAX_SPARE) this.#spare.push(controller);
  }
}
