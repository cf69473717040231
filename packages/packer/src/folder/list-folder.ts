import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { byPath, createYielder, type PackageFile, readChunks } from '../files.js';
import { createTally, type Limits } from '../limits.js';

export type LeftOutReason =
  | 'version control'
  | 'environment file'
  | 'private key'
  | 'credentials'
  | 'cache'
  | 'home of the host'
  | 'earlier package'
  | 'virtual environment'
  | 'development dependencies'
  | 'link to something not in the package'
  | 'not a regular file';

export interface LeftOut {
  /** From the top of the folder, with forward slashes. */
  path: string;
  reason: LeftOutReason;
}

export interface FolderItem {
  path: string;
  name: string;
  absolutePath: string;
  isFolder: boolean;
}

export interface Listing {
  /** With its own links resolved. */
  root: string;
  files: PackageFile[];
  folders: string[];
  /** Not followed: the caller decides what to do with each. */
  links: FolderItem[];
  leftOut: LeftOut[];
}

export interface ListOptions {
  /** A folder that is left out is not entered. */
  leaveOut: (item: FolderItem) => LeftOutReason | undefined;
  limits: Limits;
  signal?: AbortSignal | undefined;
}

/** Lists in an order that depends on the names alone. */
export async function listFolder(dir: string, { leaveOut, limits, signal }: ListOptions): Promise<Listing> {
  const listing: Listing = { root: realpathSync.native(dir), files: [], folders: [], links: [], leftOut: [] };
  const count = createTally(limits);
  const yieldIfDue = createYielder(signal);

  /** Gives a promise only for a folder, which it enters. */
  function visit(item: FolderItem, entry: Dirent): Promise<void> | undefined {
    const isSpecial = !item.isFolder && !entry.isFile() && !entry.isSymbolicLink();
    const reason = isSpecial ? 'not a regular file' : leaveOut(item);
    if (reason) return void listing.leftOut.push({ path: item.path, reason });
    const stats = entry.isFile() ? statSync(item.absolutePath) : undefined;
    count(stats?.size ?? 0);
    if (stats) return void listing.files.push(fileOnDisk(item.path, item.absolutePath, stats));
    if (!item.isFolder) return void listing.links.push(item);
    listing.folders.push(item.path);
    return enter(`${item.path}/`, item.absolutePath);
  }

  async function enter(prefix: string, folder: string): Promise<void> {
    const base = join(folder, sep);
    const children = readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      path: prefix + entry.name,
      entry,
    }));
    for (const { path, entry } of children.sort(byPath)) {
      const item = { path, name: entry.name, absolutePath: base + entry.name, isFolder: entry.isDirectory() };
      const pending = visit(item, entry) ?? yieldIfDue();
      if (pending) await pending;
    }
  }

  await enter('', listing.root);
  return listing;
}

export function fileOnDisk(path: string, absolutePath: string, { size, mode }: Stats): PackageFile {
  return { path, size, isExecutable: (mode & 0o100) !== 0, read: () => readChunks(absolutePath, size) };
}
