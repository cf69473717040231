import { randomUUID } from 'node:crypto';
import { chmod, link, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { hasSystemCode, messageOf } from '@plugyard/core';
import { parseKey, unavailable } from './key.js';

const HAS_POSIX_FILES = process.platform !== 'win32';
const OWNER_ONLY = 0o600;

/** The file holds the key, or names the keyring entry that does. So one atomic rename moves the key. */
export type KeyRecord = { kind: 'file'; key: Buffer } | { kind: 'keyring'; entry: string };

export async function readKeyFile(file: string): Promise<KeyRecord | { kind: 'absent' } | { kind: 'damaged' }> {
  let text: string;
  try {
    text = await readFile(file, 'utf8');
    await keepPrivate(file);
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT')) return { kind: 'absent' };
    const hint = 'Make it a file that you own and only you can read (chmod 600).';
    throw unavailable(`The key file ${file} cannot be used: ${messageOf(error)}`, hint, { cause: error });
  }
  const key = parseKey(text);
  if (key) return { kind: 'file', key };
  const entry = /^keyring:([0-9a-f-]{36})$/.exec(text.trim())?.[1];
  return entry ? { kind: 'keyring', entry } : { kind: 'damaged' };
}

/** Does nothing when the file exists, so of two racing processes one wins and both then read its key. */
export async function createKeyFile(file: string, record: KeyRecord): Promise<void> {
  await publish(file, record, link).catch((error: unknown) => {
    // The winner may also have cleared this draft.
    if (!hasSystemCode(error, 'EEXIST', 'ENOENT')) throw error;
  });
}

export function replaceKeyFile(file: string, record: KeyRecord): Promise<void> {
  return publish(file, record, rename);
}

/** Keeps the present bytes under another name, since they may be all that is left of some key. */
export function backUpKeyFile(file: string): Promise<void> {
  return link(file, `${file}.${randomUUID()}.kept`);
}

/** Removes the copies of the key that a process killed in mid-write left behind. */
export async function removeDrafts(file: string): Promise<void> {
  const names = await readdir(dirname(file));
  const drafts = names.filter((name) => name.startsWith(`${basename(file)}.`) && name.endsWith('.draft'));
  await Promise.all(drafts.map((name) => rm(join(dirname(file), name), { force: true })));
}

async function publish(file: string, record: KeyRecord, putInPlace: typeof rename): Promise<void> {
  const line = record.kind === 'file' ? record.key.toString('hex') : `keyring:${record.entry}`;
  const draft = `${file}.${randomUUID()}.draft`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  try {
    await writeFile(draft, `${line}\n`, { mode: OWNER_ONLY, flag: 'wx', flush: true });
    await putInPlace(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  await flushFolder(dirname(file));
}

/** A new name survives a power cut only once its folder is flushed. */
async function flushFolder(dir: string): Promise<void> {
  if (!HAS_POSIX_FILES) return;
  const folder = await open(dir);
  await folder.sync().finally(() => folder.close());
}

/** A copy or a restored backup often comes back readable by all. */
async function keepPrivate(file: string): Promise<void> {
  if (HAS_POSIX_FILES && (await stat(file)).mode & 0o077) await chmod(file, OWNER_ONLY);
}
