import { PlugyardError } from '@plugyard/core';

/** For each instance, in this process. Calls that wait for the owner, a lock or a start count too. */
export const MAX_CALLS_IN_FLIGHT = 256;

/** Bounds each instance's queue, so that one stuck plugin cannot fill the host's memory with waiting calls. */
export class InFlight {
  readonly #counts = new Map<string, number>();

  /** Throws BUSY, or returns the function that gives the place back. */
  admit(instance: string): () => void {
    const count = this.#counts.get(instance) ?? 0;
    if (count >= MAX_CALLS_IN_FLIGHT) {
      throw new PlugyardError('BUSY', `Not run: ${instance} has ${count} calls in flight, which is the limit.`, {
        hint: 'Call again when some of them have ended.',
      });
    }
    this.#counts.set(instance, count + 1);
    return () => this.#counts.set(instance, (this.#counts.get(instance) ?? 1) - 1);
  }
}
