import { createHash, hash as digest } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { byPath, createYielder } from '../files.js';
import { FOLDER_LIMITS } from '../limits.js';
import { type ListOptions, listFolder } from './list-folder.js';

export interface DigestEntry {
  path: string;
  kind: 'file' | 'executable' | 'link';
  /** A file's SHA-256, or a link's target. */
  content: string;
}

export function digestOf(entries: readonly DigestEntry[]): string {
  return digest('sha256', JSON.stringify(entries.toSorted(byPath)));
}

/** The digest that `stagePackage` gave for these files, if none has changed since. */
export async function digestFolder(dir: string, leaveOut: ListOptions['leaveOut'] = () => undefined): Promise<string> {
  const { files, links } = await listFolder(dir, { leaveOut, limits: FOLDER_LIMITS });
  const yieldIfDue = createYielder();
  const entries = links.map(
    ({ path, absolutePath }): DigestEntry => ({ path, kind: 'link', content: readlinkSync(absolutePath) }),
  );
  for (const { path, isExecutable, read } of files) {
    const hash = createHash('sha256');
    for await (const chunk of read()) {
      hash.update(chunk);
      await yieldIfDue();
    }
    entries.push({ path, kind: isExecutable ? 'executable' : 'file', content: hash.digest('hex') });
  }
  return digestOf(entries);
}
