import { Readable } from 'node:stream';
import { type Asset, type Attachment, type Clock, type RecordStore, toErrorInfo } from '@plugyard/core';
import type { Host } from '@plugyard/host';

const DAY_MS = 24 * 3600_000;
const KEPT_FOR_MS = 30 * DAY_MS;

/** The files that pass through chats, as assets that are removed after 30 days. What a tool makes of them stays. */
export class KeptFiles {
  readonly #assets: Host['assets'];
  /** When each asset expires, by its id. */
  readonly #expiries: RecordStore;
  readonly #clock: Clock;
  #cancelTimer: (() => void) | undefined;

  /** Removes what has expired now, and once a day until it is closed. */
  constructor(host: Pick<Host, 'assets' | 'records'>, clock: Clock, onError: (error: unknown) => void) {
    this.#assets = host.assets;
    this.#expiries = host.records('chat-files');
    this.#clock = clock;
    const sweep = (): void => {
      this.#cancelTimer = clock.after(DAY_MS, sweep);
      this.#removeExpired().catch(onError);
    };
    sweep();
  }

  /** An agent's `keepFile`. */
  readonly keep = async ({ name, bytes }: Attachment, createdBy: string | undefined): Promise<Asset> => {
    const asset = await this.#assets.addBytes(Readable.from([bytes]), { name, createdBy });
    this.#expiries.write({ [asset.id]: this.#clock.now() + KEPT_FOR_MS });
    return asset;
  };

  close(): void {
    this.#cancelTimer?.();
  }

  async #removeExpired(): Promise<void> {
    for (const [id, expiry] of this.#expiries.list<number>('')) {
      if (expiry > this.#clock.now()) continue;
      await this.#assets.remove(id).catch((error: unknown) => {
        if (toErrorInfo(error).code !== 'NOT_FOUND') throw error;
      });
      this.#expiries.write({ [id]: undefined });
    }
  }
}
