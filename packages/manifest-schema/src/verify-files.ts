import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { hasSystemCode, isInside, type Plugin, PlugyardError } from '@plugyard/core';

/**
 * Checks that the file the plugin starts from, and each file with a checksum, is a regular file inside `dir` once
 * links are resolved (`FILE_MISSING`), and that the checksums match (`CHECKSUM_MISMATCH`).
 */
export async function verifyFiles(plugin: Plugin, dir: string): Promise<void> {
  const start = startFile(plugin);
  if (start !== undefined) await findInside(dir, start);
  for (const [path, expected] of Object.entries(plugin.checksums)) {
    const actual = await sha256(await findInside(dir, path));
    if (actual !== expected) {
      throw new PlugyardError('CHECKSUM_MISMATCH', `${path} has SHA-256 ${actual}; the manifest lists ${expected}.`, {
        hint: 'Install the plugin again. If you changed the file yourself, update "checksums" in the manifest.',
      });
    }
  }
}

function startFile({ runtime, serverScript }: Plugin): string | undefined {
  switch (runtime.kind) {
    case 'module':
    case 'script':
      return runtime.entry;
    case 'mcp-stdio':
      return runtime.packaged ? runtime.command : serverScript;
    case 'mcp-http':
      return undefined;
  }
}

async function findInside(dir: string, path: string): Promise<string> {
  const missing = (cause: string, hint: string): PlugyardError =>
    new PlugyardError('FILE_MISSING', `The manifest names ${path}, which ${cause}.`, { hint });

  const [root, file] = await Promise.all([realpath(dir), realpath(join(dir, path))]).catch((error: unknown) => {
    if (!hasSystemCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG')) throw error;
    throw missing(`is not in ${dir}`, 'Check its spelling and letter case, and build the plugin if it has a build.');
  });
  if (!(await stat(file)).isFile()) throw missing('is not a file', 'Name a file in the manifest, not a folder.');
  if (!isInside(file, root)) {
    throw missing(`leads out of ${dir}`, "Copy the file into the plugin's folder.");
  }
  return file;
}

async function sha256(file: string): Promise<string> {
  const hash = (await import('node:crypto')).createHash('sha256');
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest('hex');
}
