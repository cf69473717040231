import { join } from 'node:path';
import { type LeftOut, pack, stagePackage } from '@plugyard/packer';

export interface Shipped {
  /** A folder with the files that an owner would get. */
  root: string;
  size: number;
  leftOut: LeftOut[];
}

/** Packs the folder and unpacks it again, so that nothing works only because of a file that stays with the author. */
export async function ship(dir: string, workDir: string, signal?: AbortSignal): Promise<Shipped> {
  const { file, size, leftOut } = await pack(dir, { outDir: join(workDir, 'packed') });
  const { root } = await stagePackage({ kind: 'archive', path: file }, join(workDir, 'shipped'), { signal });
  return { root, size, leftOut };
}
