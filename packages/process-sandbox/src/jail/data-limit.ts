import { statfsSync } from 'node:fs';
import { PlugyardError, tryOr, withDeadline } from '@plugyard/core';
import { bytesOnDisk } from '../walk.js';
import type { JailedProcess } from './launch.js';

const BYTES_PER_MB = 1024 * 1024;
/** With less than this free, a plugin that is taking the space is ended, whatever its limit. */
const NEARLY_FULL_BYTES = 20 * BYTES_PER_MB;
/** A start waits this long for the first measurement. That of a large folder ends while the plugin runs. */
const START_WAIT_MS = 20;
/** Measuring takes at most a twentieth of the host's time. */
const REST_FACTOR = 20;

export interface DataLimitOptions {
  /** All on one file system. */
  folders: readonly [string, ...string[]];
  limitMb: number;
}

/**
 * Keeps a plugin's folders within their limit. A quota would need privileges, so they are measured, and only when the
 * disk has lost enough space since the last time to have taken them past it.
 */
export class DataLimit {
  readonly #options: DataLimitOptions;
  readonly #closed = new AbortController();
  #used: number | undefined;
  #free: number | undefined;
  /** How far the disk's free space has fallen since the last measurement began, whoever used it. */
  #lost = 0;
  #measuring: Promise<void> | undefined;
  #restUntil = 0;

  constructor(options: DataLimitOptions) {
    this.#options = options;
  }

  /** Call it before each start. It rejects while the folders are over their limit. */
  async requireRoom(): Promise<void> {
    if (this.#needsMeasuring() || this.#isOver()) await withDeadline(this.#measure(), START_WAIT_MS, () => {});
    if (!this.#isOver()) return;
    const { folders, limitMb } = this.#options;
    throw new PlugyardError('LIMIT_EXCEEDED', `The plugin's files take more than its ${limitMb} MB of data.`, {
      hint: `Raise its dataLimitMb, or delete files in ${folders.join(' or ')}.`,
    });
  }

  poll(jails: ReadonlySet<JailedProcess>): void {
    const abort = (description: string): void => jails.forEach((jail) => jail.abort(description));
    if (this.#isOver()) return abort(`went over its ${this.#options.limitMb} MB of data`);
    if (!this.#needsMeasuring() || this.#measuring || performance.now() < this.#restUntil) return;
    const [before, lost] = [this.#used, this.#lost];
    void this.#measure().then(() => {
      const grown = before === undefined ? 0 : (this.#used ?? 0) - before;
      if (this.#isNearlyFull() && grown > Math.max(lost / 2, BYTES_PER_MB)) abort('was ended for filling the disk');
    });
  }

  close(): void {
    this.#closed.abort();
  }

  #isOver(bytes = this.#used ?? 0): boolean {
    return bytes > this.#options.limitMb * BYTES_PER_MB;
  }

  #isNearlyFull(): boolean {
    return this.#free !== undefined && this.#free < NEARLY_FULL_BYTES;
  }

  #needsMeasuring(): boolean {
    const free = freeBytes(this.#options.folders[0]);
    if (free !== undefined) this.#lost += Math.max((this.#free ?? free) - free, 0);
    this.#free = free;
    if (this.#used === undefined) return true;
    return this.#isOver(this.#used + this.#lost) || (this.#isNearlyFull() && this.#lost > BYTES_PER_MB);
  }

  #measure(): Promise<void> {
    if (this.#measuring) return this.#measuring;
    const startedAt = performance.now();
    this.#lost = 0;
    this.#measuring = bytesOnDisk(this.#options.folders, this.#closed.signal).then((bytes) => {
      this.#used = bytes;
      this.#restUntil = startedAt + (performance.now() - startedAt) * REST_FACTOR;
      this.#measuring = undefined;
    });
    return this.#measuring;
  }
}

/** Nothing for a folder that a purge has just removed. */
function freeBytes(dir: string): number | undefined {
  const disk = tryOr(undefined, () => statfsSync(dir));
  return disk && disk.bavail * disk.bsize;
}
