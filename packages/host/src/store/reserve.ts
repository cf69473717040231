import { statfsSync, truncateSync, writeFileSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { dirname } from 'node:path';
import { sizeOf } from './store-file.js';

export const RESERVE_BYTES = 4e6;
/** Given up a little at a time, since whatever filled the disk may take the rest of each piece. */
const PIECE_BYTES = 250e3;

/** A file that only takes up space, so that a full disk still has room for a renewed token or for turning a plugin off. */
export class Reserve {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  /** Tops it up, if the disk has room to spare. */
  refill(): void {
    const missing = RESERVE_BYTES - sizeOf(this.#file);
    if (missing <= 0 || freeBytes(dirname(this.#file)) < 2 * RESERVE_BYTES) return;
    try {
      // Random, since zeros take no space on a file system that compresses.
      writeFileSync(this.#file, randomBytes(missing), { flag: 'a', mode: 0o600 });
    } catch {
      // A quota can refuse it on a disk with room. What was written counts, and the next call tries again.
    }
  }

  /** Frees one piece. False when none is left. */
  release(): boolean {
    const size = sizeOf(this.#file);
    if (size > 0) truncateSync(this.#file, Math.max(size - PIECE_BYTES, 0));
    return size > 0;
  }
}

export function freeBytes(dir: string): number {
  const { bavail, bsize } = statfsSync(dir);
  return bavail * bsize;
}
