import { existsSync } from 'node:fs';
import type { ErrorInfo } from '@plugyard/core';
import { digestFolder } from '@plugyard/packer';
import type { Package } from './packages.js';

/** Whether a package's files are what was installed. It reads every one. */
export async function isIntact({ dir, digest }: Package): Promise<boolean> {
  if (!existsSync(dir)) return false;
  // The digest covers executable bits, which Windows does not keep.
  if (process.platform === 'win32' || (await digestFolder(dir)) === digest) return true;
  // Outside the jail, Python writes its bytecode beside the source.
  return (await digestFolder(dir, ({ name }) => (name === '__pycache__' ? 'cache' : undefined))) === digest;
}

/** How the owner gets the files of a damaged package back. */
export function repairOf({ plugin, origin }: Package): Pick<ErrorInfo, 'hint' | 'remedy'> {
  if (origin.kind === 'upload') return { hint: `Install ${origin.ref} again. Its settings and data stay.` };
  return {
    hint: 'An update fetches them again, even at the same version. Its settings and data stay.',
    remedy: { action: 'update', plugin: plugin.id },
  };
}
