import { existsSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join, posix } from 'node:path';
import { type Plugin, PlugyardError } from '@plugyard/core';
import { createCollisionCheck, refuseEntry, toSafePath } from '../archive/paths.js';
import { byPath, isDesktopMetadata, type PackageFile } from '../files.js';
import { createLinkResolver, isVenv } from '../folder/links.js';
import { type FolderItem, fileOnDisk, type LeftOutReason, type Listing, listFolder } from '../folder/list-folder.js';
import { neverInstalled } from '../folder/never-installed.js';
import { ARCHIVE_LIMITS, createTally } from '../limits.js';
import { secretIn } from './secrets.js';

/** A file that was left out for one of these is still packed if the manifest names it. */
const OVERRIDABLE_REASONS: LeftOutReason[] = ['cache', 'earlier package'];

/** What goes into the package, in a fixed order, and what does not. Whatever it selects will pass `readArchive`. */
export async function selectFiles(
  dir: string,
  plugin: Plugin,
  packageName: string,
): Promise<Pick<Listing, 'files' | 'leftOut'>> {
  const named = namedPaths(plugin);
  const needsModules = named.some((path) => path.startsWith('node_modules/')) || (await mayImportModules(dir, plugin));

  function leaveOut(item: FolderItem): LeftOutReason | undefined {
    const { path, name, absolutePath, isFolder } = item;
    if (path === 'node_modules' && !needsModules) return 'development dependencies';
    if (isFolder && isVenv(absolutePath)) return 'virtual environment';
    // The tag marks a build folder such as Cargo's `target`. The links in `.bin` work only where they were made.
    if ((isFolder && existsSync(join(absolutePath, 'CACHEDIR.TAG'))) || /(^|\/)node_modules\/\.bin$/.test(path))
      return 'cache';
    if (!isFolder && (name === packageName || isEarlierPackage(name, plugin.id))) return 'earlier package';
    return neverInstalled(item) ?? secretIn(item);
  }

  const listing = await listFolder(dir, { leaveOut, limits: ARCHIVE_LIMITS });
  replaceLinks(listing);
  for (const path of named) includeNamedFile(listing, path);
  const files = listing.files.map((file) =>
    plugin.executables.includes(file.path) ? { ...file, isExecutable: true } : file,
  );
  checkInstallable(files);
  return { files: files.sort(byPath), leftOut: listing.leftOut.sort(byPath) };
}

/** Any argument may be a path, alone or after `--option=`. */
function namedPaths({ runtime, executables, checksums }: Plugin): string[] {
  const args = runtime.kind === 'mcp-stdio' ? runtime.args.map((arg) => arg.replace(/^-[^=]*=/, '')) : [];
  const paths = [...('entry' in runtime ? [runtime.entry] : []), ...executables, ...Object.keys(checksums), ...args];
  return [...new Set(paths.map((path) => posix.normalize(path.replaceAll('\\', '/'))))];
}

/** An in-process plugin is one bundle. So is a server whose package.json has development dependencies alone. */
async function mayImportModules(dir: string, { runtime }: Plugin): Promise<boolean> {
  if (runtime.kind === 'module' || runtime.kind === 'mcp-http') return false;
  const declared = await readFile(join(dir, 'package.json'))
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => undefined);
  return (
    !declared?.devDependencies || Object.keys({ ...declared.dependencies, ...declared.optionalDependencies }).length > 0
  );
}

function isEarlierPackage(name: string, id: string): boolean {
  if (/^mercury-plugin(-[\w.-]+)?\.tgz$/.test(name)) return true;
  return name.startsWith(id) && /^(-v?\d.*)?\.(tgz|zip)(\.sha256|\.part)?$/.test(name.slice(id.length));
}

/** An archive holds no links, so a link to a file of the package becomes a copy. */
function replaceLinks(listing: Listing): void {
  const resolveLink = createLinkResolver(listing);
  for (const link of listing.links) {
    if (resolveLink(link) === undefined) {
      listing.leftOut.push({ path: link.path, reason: 'link to something not in the package' });
      continue;
    }
    const stats = statSync(link.absolutePath);
    if (stats.isDirectory()) {
      const hint = 'Replace it with a copy. For pnpm, install with --node-linker=hoisted, or bundle the server.';
      throw refuseEntry(link.path, 'is a link to a folder', { hint });
    }
    listing.files.push(fileOnDisk(link.path, link.absolutePath, stats));
  }
}

/** Packs a left-out file that the manifest names, or throws. Such a file is never silently missing. */
function includeNamedFile(listing: Listing, path: string): void {
  const cause = listing.leftOut.find((item) => `${path}/`.startsWith(`${item.path}/`));
  const absolutePath = join(listing.root, path);
  if (!cause || !existsSync(absolutePath)) return;
  const stats = statSync(absolutePath);
  const item = { path, name: basename(path), absolutePath, isFolder: stats.isDirectory() };
  const isPlainFile = stats.isFile() && realpathSync.native(absolutePath) === absolutePath;
  const reason = secretIn(item) ?? (neverInstalled(item) === 'environment file' ? 'environment file' : cause.reason);
  // An install skips desktop metadata, whatever names it.
  if (!isPlainFile || path.split('/').some(isDesktopMetadata) || !OVERRIDABLE_REASONS.includes(reason)) {
    throw new PlugyardError('FILE_MISSING', `The manifest names ${path}, which cannot be packed (${reason}).`, {
      hint: 'Declare a secret as a setting. Copy any other file to an ordinary folder of the plugin.',
    });
  }
  listing.files.push(fileOnDisk(path, absolutePath, stats));
  listing.leftOut = listing.leftOut.filter((other) => other.path !== path);
}

function checkInstallable(files: PackageFile[]): void {
  const count = createTally(ARCHIVE_LIMITS);
  const checkCollision = createCollisionCheck(() => {});
  for (const { path, size } of files) {
    if (toSafePath(path) !== path) throw refuseEntry(path, 'has a backslash in its name', { hint: 'Rename it.' });
    checkCollision(path);
    count(size);
  }
}
