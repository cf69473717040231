import type { RecordStore } from '@plugyard/core';
import type { ResolvedOptions } from '../options.js';

const MAX_KEPT = 20_000;
const KEY = 'sound-tools';

interface Stored {
  version: string;
  digests: string[];
}

/**
 * The digests of the tool definitions that have passed every check for a listing. Those checks take longer than all the
 * rest of a first listing, so the verdicts are kept for the next process of this version, if the host has records.
 */
export class SoundTools {
  readonly #records: RecordStore | undefined;
  readonly #version: string;
  readonly #log: ResolvedOptions['log'];
  #digests: Set<string>;
  #hasUnsaved = false;

  constructor({ host, serverInfo, log }: ResolvedOptions) {
    this.#records = host.records?.('gateway');
    this.#version = serverInfo.version;
    this.#log = log;
    const stored = this.#records?.get<Stored>(KEY);
    this.#digests = new Set(stored?.version === this.#version ? stored.digests : []);
  }

  has(digest: string): boolean {
    return this.#digests.has(digest);
  }

  add(digest: string): void {
    this.#hasUnsaved ||= !this.has(digest);
    this.#digests.add(digest);
  }

  save(): void {
    if (!this.#hasUnsaved) return;
    this.#hasUnsaved = false;
    const digests = [...this.#digests].slice(-MAX_KEPT);
    this.#digests = new Set(digests);
    try {
      this.#records?.write({ [KEY]: { version: this.#version, digests } satisfies Stored });
    } catch (error) {
      this.#log.warn({ err: error }, 'The next start will have to check the tools again.');
    }
  }
}
