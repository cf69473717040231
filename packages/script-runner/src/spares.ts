import type { Clock, PluginProcess } from '@plugyard/core';
import type { CallFolder } from './call-folder.js';

/** An interpreter that has started and waits for its one call. */
export interface Spare {
  folder: CallFolder;
  child: PluginProcess;
}

interface Waiting {
  owner: object;
  spare: Spare;
  /** Ends the wait, and says whether a call took the spare. */
  end: (isTaken: boolean) => void;
}

const MAX_SPARES = 6;
const SPARE_LIFETIME_MS = 120_000;

/** The waiting interpreters of all plugins. When there are too many, the oldest goes. */
export class Spares {
  readonly #clock: Clock;
  /** Oldest first. */
  readonly #waiting = new Set<Waiting>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Offers `spare` to its owner's calls. Resolves once one has taken it, or else once nothing is left of it. */
  async keep(owner: object, spare: Spare): Promise<void> {
    const isTaken = await new Promise<boolean>((resolve) => {
      const end = (isTaken: boolean): void => {
        this.#waiting.delete(waiting);
        cancelExpiry();
        resolve(isTaken);
      };
      const waiting = { owner, spare, end };
      const cancelExpiry = this.#clock.after(SPARE_LIFETIME_MS, () => end(false));
      void spare.child.exited.then(() => end(false));
      if (this.#waiting.size === MAX_SPARES) [...this.#waiting][0]?.end(false);
      this.#waiting.add(waiting);
    });
    if (isTaken) return;
    await spare.child.stop(0);
    await spare.folder.remove();
  }

  take(owner: object): Spare | undefined {
    const [oldest] = this.#of(owner);
    oldest?.end(true);
    return oldest?.spare;
  }

  dismiss(owner: object): void {
    for (const waiting of this.#of(owner)) waiting.end(false);
  }

  #of(owner: object): Waiting[] {
    return [...this.#waiting].filter((waiting) => waiting.owner === owner);
  }
}
