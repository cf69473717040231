import { stat } from 'node:fs/promises';
import { type ErrorInfo, messageOf, PlugyardError } from '@plugyard/core';
import { isDesktopMetadata, type PackageFile, readChunks } from '../files.js';
import { ARCHIVE_LIMITS, checkArchiveSize, createTally } from '../limits.js';
import { createCollisionCheck, REPACK, refuseEntry, toSafePath } from './paths.js';

/** An entry as the archive has it, with nothing checked. */
export interface RawEntry extends Omit<PackageFile, 'path'> {
  name: string;
  type: 'file' | 'folder' | 'link' | 'special';
}

/**
 * The files of a zip or a tar, detected by content. Each entry is checked before its bytes are read, so a bad archive
 * is refused at its first bad entry. Throws `ARCHIVE_INVALID` or `LIMIT_EXCEEDED`.
 */
export async function* readArchive(archive: string): AsyncGenerator<PackageFile> {
  const count = createTally(ARCHIVE_LIMITS);
  const countFolder = createTally(ARCHIVE_LIMITS);
  const checkCollision = createCollisionCheck(() => countFolder(0));
  for await (const { name, type, read, ...entry } of withArchiveErrors(await openArchive(archive))) {
    count(entry.size);
    if (name.split(/[/\\]/).some(isDesktopMetadata)) continue;
    const path = toSafePath(name);
    if (type === 'folder') continue;
    if (type === 'link') throw refuseEntry(name, 'is a link', REPACK);
    if (type === 'special' || path === '') throw refuseEntry(name, 'is not a regular file');
    checkCollision(path);
    yield { ...entry, path, read: () => withArchiveErrors(read()) };
  }
}

async function openArchive(archive: string): Promise<AsyncIterable<RawEntry>> {
  const { size } = await stat(archive);
  checkArchiveSize(size);
  const head = Buffer.concat([...readChunks(archive, Math.min(size, 512))]).toString('latin1');
  if (head.startsWith('PK')) return (await import('./read-zip.js')).readZip(archive);
  const isGzip = head.startsWith('\x1F\x8B');
  if (isGzip || head.startsWith('ustar', 257)) return (await import('./read-tar.js')).readTar(archive, isGzip);
  throw new PlugyardError('ARCHIVE_INVALID', 'The file is neither a .tgz nor a .zip archive.', adviceFor(head));
}

function adviceFor(head: string): Pick<ErrorInfo, 'hint' | 'remedy'> {
  if (/^\W*<(!doctype|html)/i.test(head))
    return { hint: 'It is a web page, perhaps a sign-in page. Use the link to the file itself.' };
  if (/^[^\w<]*[{[]/.test(head)) {
    const hint = 'It looks like JSON. For a manifest, name its folder. For a catalog, add it as a source.';
    return { hint, remedy: { action: 'add-source' } };
  }
  return { hint: "Name the plugin's folder, or pack it.", remedy: { action: 'pack' } };
}

/** Turns a decoder's errors into ours. The errors of whoever consumes the items do not pass through here. */
async function* withArchiveErrors<T>(items: Iterable<T> | AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* items;
  } catch (cause) {
    if (cause instanceof PlugyardError) throw cause;
    throw new PlugyardError('ARCHIVE_INVALID', `The archive is damaged or cut short (${messageOf(cause)}).`, {
      hint: 'Download it again, or ask its author for a new one.',
      cause,
    });
  }
}
