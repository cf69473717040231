import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Launch, messageOf } from '@plugyard/core';

/** The folders of one call. They exist before its process, since a jail's view is fixed when it starts. */
export interface CallFolder {
  outputDir: string;
  /** In a folder that the script can only read, so that it cannot put a link there for the host to write through. */
  cancelFile: string;
  /** Never rejects. */
  remove(): Promise<void>;
}

export function makeCallFolder({ scratchDir, observer }: Launch): CallFolder {
  const root = mkdtempSync(join(scratchDir, 'call-'));
  const outputDir = join(root, 'output');
  const cancelFile = join(root, 'signals', 'cancel');
  mkdirSync(outputDir);
  mkdirSync(dirname(cancelFile));
  async function remove(): Promise<void> {
    try {
      // Most calls leave them empty. The reply waits for this, and must not wait for the start of the next spare too.
      for (const folder of [outputDir, dirname(cancelFile), root]) rmdirSync(folder);
    } catch {
      await rm(root, { recursive: true, force: true, maxRetries: 2 }).catch((error: unknown) =>
        observer.log('warn', `A call's folder could not be removed: ${messageOf(error)}`),
      );
    }
  }
  return { outputDir, cancelFile, remove };
}
