import { setMaxListeners } from 'node:events';
import type { Disposable } from '../plugin-api.js';

type CleanUp = () => unknown;

/** One run of a plugin, from `activate` to its stop: the signal that ends it, and what is to be undone then. */
export class Lifetime {
  readonly #controller = new AbortController();
  /** Unlike a `Scope`, it forgets a step that is undone early, since a plugin may set timers for months. */
  readonly #steps = new Set<{ undo: CleanUp }>();
  readonly signal: AbortSignal = this.#controller.signal;

  constructor() {
    setMaxListeners(0, this.signal);
  }

  /** `undo` runs once: when the result is disposed of, or at the stop. */
  own(undo: CleanUp): Disposable {
    const step = { undo };
    this.#steps.add(step);
    return {
      dispose: () => {
        if (this.#steps.delete(step)) undo();
      },
    };
  }

  abort(): void {
    this.#controller.abort(new DOMException('The plugin is stopping.', 'AbortError'));
  }

  /** Hands each step to `run`, newest first, and then any that those steps added. */
  async unwind(run: (undo: CleanUp) => Promise<void>): Promise<void> {
    while (this.#steps.size > 0) {
      for (const step of [...this.#steps].reverse()) {
        if (this.#steps.delete(step)) await run(step.undo);
      }
    }
  }
}

export function requireFunction(value: unknown, what: string): void {
  if (typeof value !== 'function') throw new TypeError(`${what} must be a function.`);
}
