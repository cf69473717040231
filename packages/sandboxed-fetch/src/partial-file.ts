import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PlugyardError, toErrorInfo } from '@plugyard/core';

const BLOCK_BYTES = 1024 * 1024;

/**
 * A file that is renamed into place only when it is complete. One block fills while the other is
 * written, so disk and network overlap in fixed memory. Every failure is a `PlugyardError`.
 */
export class PartialFile {
  size = 0;
  readonly #destination: string;
  readonly #path: string;
  readonly #handle: Promise<FileHandle>;
  #block = Buffer.allocUnsafe(BLOCK_BYTES);
  #spare = Buffer.allocUnsafe(BLOCK_BYTES);
  #filled = 0;
  #writing = Promise.resolve();

  constructor(destination: string) {
    this.#destination = destination;
    this.#path = join(dirname(destination), `.${randomUUID()}.part`);
    this.#handle = open(this.#path, 'ax');
    this.#enqueue(async () => {});
  }

  /** Returns a promise only when the disk has to catch up. No other call may be made until that has settled. */
  append(chunk: Buffer): Promise<void> | undefined {
    const copied = chunk.copy(this.#block, this.#filled);
    this.#filled += copied;
    this.size += copied;
    return this.#filled < BLOCK_BYTES ? undefined : this.#flush().then(() => this.append(chunk.subarray(copied)));
  }

  clear(): void {
    // ext4 flushes a truncated file when it is closed, which a download that never restarts need not wait for.
    if (this.size === 0) return;
    this.#enqueue((handle) => handle.truncate(0));
    this.#filled = 0;
    this.size = 0;
  }

  /** Moves the file to its destination. */
  async commit(): Promise<void> {
    await this.#flush();
    this.#enqueue(async (handle) => {
      await handle.close();
      await rename(this.#path, this.#destination);
    });
    await this.#writing;
  }

  async discard(): Promise<void> {
    await this.#writing.catch(() => {});
    await this.#handle.then((handle) => handle.close()).catch(() => {});
    await rm(this.#path, { force: true });
  }

  async #flush(): Promise<void> {
    await this.#writing;
    const bytes = this.#block.subarray(0, this.#filled);
    // Unlike `write`, it goes on after a short write, and so notices a full disk.
    this.#enqueue((handle) => handle.appendFile(bytes));
    [this.#block, this.#spare] = [this.#spare, this.#block];
    this.#filled = 0;
  }

  /** A failure is reported by the next flush, and is not an unhandled rejection until then. */
  #enqueue(step: (handle: FileHandle) => Promise<void>): void {
    this.#writing = this.#writing
      .then(async () => step(await this.#handle))
      .catch((error: unknown) => {
        throw PlugyardError.from(toErrorInfo(error, 'DOWNLOAD_FAILED'));
      });
    this.#writing.catch(() => {});
  }
}
