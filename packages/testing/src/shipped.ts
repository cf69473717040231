import { join } from 'node:path';
import { pack, stagePackage } from '@plugyard/packer';

/**
 * Packs the folder and unpacks it again, so that nothing works only because of a file that stays with the author.
 * Resolves to a folder with the files that an owner would get.
 */
export async function ship(dir: string, workDir: string, signal?: AbortSignal): Promise<string> {
  const { file } = await pack(dir, { outDir: join(workDir, 'packed') });
  return (await stagePackage({ kind: 'archive', path: file }, join(workDir, 'shipped'), { signal })).root;
}
