import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PlugyardError, toErrorInfo } from '@plugyard/core';

/** A file that is renamed into place only when it is complete. Every failure is a `PlugyardError`. */
export class PartialFile {
  size = 0;

  private constructor(
    private readonly handle: FileHandle,
    private readonly path: string,
    private readonly destination: string,
  ) {}

  static async open(destination: string): Promise<PartialFile> {
    const path = join(dirname(destination), `.${randomUUID()}.part`);
    return new PartialFile(await open(path, 'ax').catch(rethrow), path, destination);
  }

  async append(chunk: Buffer): Promise<void> {
    // Unlike `write`, it continues after a short write, and so notices a full disk.
    await this.handle.appendFile(chunk).catch(rethrow);
    this.size += chunk.length;
  }

  async clear(): Promise<void> {
    // ext4 flushes a truncated file when it is closed, which a download that never restarts need not wait for.
    if (this.size > 0) await this.handle.truncate(0).catch(rethrow);
    this.size = 0;
  }

  async commit(): Promise<void> {
    await this.handle.close().catch(rethrow);
    await rename(this.path, this.destination).catch(rethrow);
  }

  async discard(): Promise<void> {
    await this.handle.close().catch(() => {});
    await rm(this.path, { force: true });
  }
}

function rethrow(error: unknown): never {
  throw PlugyardError.from(toErrorInfo(error, 'DOWNLOAD_FAILED'));
}
