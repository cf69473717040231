import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { hasSystemCode, PlugyardError } from '@plugyard/core';

/** Makes a file that the owner has named. `write` fills a new file beside it, so it appears whole or not at all. */
export async function writeWhole(
  path: string,
  { overwrite }: { overwrite: boolean },
  write: (partial: string) => Promise<void>,
): Promise<void> {
  const requireFree = (): void => {
    if (overwrite || !existsSync(path)) return;
    throw new PlugyardError('ALREADY_EXISTS', `${path} exists already.`, {
      hint: 'Choose another name, or replace it.',
      remedy: { action: 'retry', with: 'force' },
    });
  };
  const partial = join(dirname(path), `.${randomBytes(8).toString('hex')}.part`);
  try {
    requireFree();
    await write(partial);
    requireFree();
    await rename(partial, path);
  } catch (error) {
    const { path: failed, dest } = error as { path?: string; dest?: string };
    if (![failed, dest].includes(partial) || !hasSystemCode(error, 'ENOENT', 'EACCES', 'ENOTDIR', 'EROFS')) throw error;
    throw new PlugyardError('INPUT_INVALID', `${path} cannot be written.`, {
      hint: 'Check that its folder exists and is yours.',
      cause: error,
    });
  } finally {
    if (existsSync(partial)) await rm(partial);
  }
}
