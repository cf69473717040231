import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { text } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { messageOf, PlugyardError, quote } from '@plugyard/core';
import { readTarEntries, type TarEntry } from '@plugyard/packer/tar';
import { readFile } from '../assets/library.js';
import type { Watch } from '../installs/watch.js';
import { damagedBackup, FOLDERS, type Label, LABEL_FILE, notABackup, parseLabel, STORE_FILE } from './format.js';
import { countBytes } from './progress.js';

const MAX_LABEL_BYTES = 65_536;

/** Gives `take` each entry after the label. None leads outside the backup's own folders, by its name or through a link. */
export async function readBackup(
  file: string,
  watch: Watch & { doing: string },
  take: (entry: TarEntry) => Promise<void>,
): Promise<Label> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile())
    throw new PlugyardError('NOT_FOUND', `There is no file ${file}.`, { hint: 'Give the path of a backup.' });
  const count = countBytes(watch.doing, stats.size, watch);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readFile(file)) {
      count(chunk.length);
      yield chunk;
    }
  }

  let label: Label | undefined;
  let hasStore = false;
  const folders = new Set<string>(FOLDERS);
  try {
    for await (const entry of readTarEntries(bytes(), { isGzip: true })) {
      if (!label) {
        if (entry.name !== LABEL_FILE || entry.size > MAX_LABEL_BYTES) break;
        label = parseLabel(await text(Readable.from(entry.read())), file);
        continue;
      }
      if (entry.name === STORE_FILE && entry.type === 'file') hasStore = true;
      else if (!belongsIn(folders, entry)) throw damagedBackup(file, `${quote(entry.name)} has no place in a home`);
      if (entry.type === 'directory') folders.add(entry.name);
      await take(entry);
    }
  } catch (error) {
    watch.signal?.throwIfAborted();
    if (error instanceof PlugyardError || (error as NodeJS.ErrnoException).syscall) throw error;
    const cause = messageOf(error);
    throw /incorrect header check/.test(cause) && !label ? notABackup(file) : damagedBackup(file, cause);
  }
  if (!label) throw notABackup(file);
  if (!hasStore) throw damagedBackup(file, 'it has no store');
  return label;
}

/** Its folder must have come before it, as a real one. A data folder that is a link would show its target to the plugin. */
function belongsIn(folders: ReadonlySet<string>, { name, type }: TarEntry): boolean {
  const [parent, base] = [posix.dirname(name), posix.basename(name)];
  const isPlainName = base !== '.' && base !== '..' && !(process.platform === 'win32' && /[\\:]/.test(base));
  const isAllowedType = type === 'file' || type === 'directory' || (type === 'symlink' && parent.includes('/'));
  return folders.has(parent) && isPlainName && isAllowedType;
}
