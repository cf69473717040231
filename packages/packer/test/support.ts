import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, deflateRawSync, gzipSync } from 'node:zlib';
import { type PackageSource, type StageOptions, stagePackage } from '@plugyard/packer';
import { type Header, pack } from 'tar-stream';
import { expect } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';

export const mercury = (fields: object = {}) => ({
  'mercury-plugin.json': JSON.stringify(mercuryManifest(fields)),
  'index.mjs': '',
});
export const mosael = (fields: object = {}) => ({
  'mosael.plugin.json': JSON.stringify(mosaelManifest(fields)),
  'main.py': '',
});

export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');
export const modeOf = (root: string, path: string) => statSync(join(root, path)).mode & 0o777;
export const textOf = (root: string, path: string) => readFileSync(join(root, path), 'utf8');

export const filesIn = (root: string) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(root, path)).isFile())
    .sort();

export const under = <T>(prefix: string, files: Record<string, T>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [prefix + path, content]));

/** A file with no extension, since archives are told by content. */
export const archive = (bytes: Uint8Array | string) =>
  ({ kind: 'archive', path: join(tempDir({ file: bytes }), 'file') }) as const;

export const stage = (source: PackageSource, options?: StageOptions) => stagePackage(source, tempDir(), options);

/** The error of a staging that must fail and leave nothing behind. */
export async function refusal(source: PackageSource, options?: StageOptions) {
  const stagingDir = tempDir();
  const error = await stagePackage(source, stagingDir, options).then(
    () => expect.unreachable(),
    (thrown) => thrown,
  );
  expect(readdirSync(stagingDir)).toEqual([]);
  return error;
}

export async function tgz(files: Record<string, string | Buffer | Partial<Header>>) {
  const tar = pack();
  for (const [name, given] of Object.entries(files)) {
    if (typeof given === 'string' || Buffer.isBuffer(given)) tar.entry({ name }, given);
    else tar.entry({ name, ...given });
  }
  tar.finalize();
  return gzipSync(await buffer(tar as AsyncIterable<Buffer>));
}

interface ZipItem {
  content?: string | Buffer;
  rawName?: Buffer;
  mode?: number;
  flags?: number;
  /** What the headers claim, when that is not the truth. */
  size?: number;
  crc?: number;
}

/** Written by hand, because no library will write a bad zip. As on macOS, the UTF-8 flag is off. */
export function zip(files: Record<string, string | ZipItem>) {
  const [locals, centrals]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [path, given] of Object.entries(files)) {
    const item = typeof given === 'string' ? { content: given } : given;
    const content = Buffer.from(item.content ?? '');
    const [name, data] = [item.rawName ?? Buffer.from(path), deflateRawSync(content)];
    const sizes = u32(item.crc ?? crc32(content), data.length, item.size ?? content.length);
    const shared = Buffer.concat([u16(20, item.flags ?? 0, 8, 0, 33), sizes, u16(name.length, 0)]);
    locals.push(Buffer.concat([u32(0x04034b50), shared, name, data]));
    centrals.push(
      Buffer.concat([u32(0x02014b50), u16(0x314), shared, u16(0, 0, 0, 0, item.mode ?? 0), u32(offset), name]),
    );
    offset += locals.at(-1)!.length;
  }
  const directory = Buffer.concat(centrals);
  const end = [u32(0x06054b50, 0), u16(centrals.length, centrals.length), u32(directory.length, offset), u16(0)];
  return Buffer.concat([...locals, directory, ...end]);
}

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
