import { createHash, randomUUID } from 'node:crypto';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PlugyardError, toErrorInfo } from '@plugyard/core';

const BLOCK_BYTES = 1024 * 1024;

/**
 * A file that is hashed as it grows, and takes its name only when it is whole. One block fills while the other is
 * written, so the disk and the network work side by side in fixed memory. Every failure is a `PlugyardError`.
 */
export class PartialFile {
  size = 0;
  readonly #destination: string;
  readonly #path: string;
  readonly #handle: Promise<FileHandle>;
  #hash = createHash('sha256');
  #block = Buffer.allocUnsafe(BLOCK_BYTES);
  #spare = Buffer.allocUnsafe(BLOCK_BYTES);
  #filled = 0;
  #writing: Promise<unknown>;

  constructor(destination: string) {
    this.#destination = destination;
    this.#path = join(dirname(destination), `.${randomUUID()}.part`);
    this.#handle = open(this.#path, 'ax');
    this.#writing = this.#inBackground(async () => {});
  }

  async append(chunk: Buffer): Promise<void> {
    this.#hash.update(chunk);
    this.size += chunk.length;
    for (let offset = 0; offset < chunk.length; ) {
      const copied = chunk.copy(this.#block, this.#filled, offset);
      offset += copied;
      this.#filled += copied;
      if (this.#filled === BLOCK_BYTES) await this.#flush();
    }
  }

  async clear(): Promise<void> {
    await this.#writing;
    this.#writing = this.#inBackground((handle) => handle.truncate(0));
    this.#hash = createHash('sha256');
    this.#filled = 0;
    this.size = 0;
  }

  /** Moves the file to its destination, and resolves to its SHA-256. */
  async commit(): Promise<string> {
    await this.#flush();
    await this.#writing;
    await this.#inBackground(async (handle) => {
      await handle.close();
      await rename(this.#path, this.#destination);
    });
    return this.#hash.digest('hex');
  }

  async discard(): Promise<void> {
    await this.#inBackground((handle) => handle.close()).catch(() => {});
    await rm(this.#path, { force: true });
  }

  async #flush(): Promise<void> {
    await this.#writing;
    const bytes = this.#block.subarray(0, this.#filled);
    // Unlike `write`, it goes on after a short write, and so notices a full disk.
    this.#writing = this.#inBackground((handle) => handle.appendFile(bytes));
    [this.#block, this.#spare] = [this.#spare, this.#block];
    this.#filled = 0;
  }

  /** A failure waits for whoever awaits the step, and is no unhandled rejection meanwhile. */
  #inBackground(step: (handle: FileHandle) => Promise<void>): Promise<void> {
    const done = this.#handle.then(step).catch((error: unknown) => {
      throw PlugyardError.from(toErrorInfo(error, 'DOWNLOAD_FAILED'));
    });
    done.catch(() => {});
    return done;
  }
}
