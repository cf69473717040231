import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { hasSystemCode, Scope } from '@plugyard/core';
import { neverInstalled } from '@plugyard/packer';
import { type TarEntry, writeTar } from '@plugyard/packer/tar';
import type { AssetLibrary } from '../assets/library.js';
import type { Watch } from '../installs/watch.js';
import type { ReportError } from '../log/events.js';
import type { Packages } from '../packages/packages.js';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import type { LogWriter } from '../store/log-writer.js';
import { removeFolder } from '../store/remove-folder.js';
import { type WalkEntry, type WalkOptions, walk } from '@plugyard/process-sandbox/walk';
import { BACKUP_HOLD, type Workspace } from '../store/workspace.js';
import { type FOLDERS, LABEL_FILE, labelFor, STORE_FILE } from './format.js';
import { type CapturedEntry, captureFolder, isUnchanged, readInside } from './live-folder.js';
import { countBytes } from './progress.js';

/** Most of a large home is media, which no level makes smaller. */
const GZIP_LEVEL = 1;
/** In a jailed plugin's HOME, what launchers download again by themselves. */
const DOWNLOADS = /^(\.cache|\.npm|\.local\/share\/uv)$/;

/** Something of the home that a backup does not hold as it should. */
export interface BackupWarning {
  /** From the top of the home. */
  path: string;
  message: string;
}

export interface BackupDeps {
  database: Database;
  home: Home;
  workspace: Workspace;
  logWriter: LogWriter;
  packages: Packages;
  assets: AssetLibrary;
  report: ReportError;
}

interface Job extends Watch {
  warn: (path: string, message: string) => void;
}

/** A file or folder of the home, under its `name` in the backup. */
interface Part extends WalkOptions {
  name: string;
  dir: string;
  /** A plugin may be writing to it. */
  isLive: boolean;
}

/** The bytes of a backup. Nothing is done or held until they are read. */
export function backupBytes(deps: BackupDeps, job: Job): AsyncIterable<Uint8Array> {
  return writeTar(entriesOfHome(deps, job), GZIP_LEVEL);
}

async function* entriesOfHome(deps: BackupDeps, job: Job): AsyncGenerator<TarEntry> {
  const { database, home, workspace, logWriter, packages, assets, report } = deps;
  const scope = new Scope();
  try {
    // While this is held no process deletes a package or an asset's file, so all that the snapshot names stays.
    scope.defer(() => packages.collectGarbage());
    scope.defer(() => assets.collectGarbage());
    scope.defer(database.batch(() => workspace.hold(BACKUP_HOLD)));
    const stagingDir = workspace.makeFolder('backup');
    scope.defer(() => removeFolder(stagingDir));
    const store = join(stagingDir, STORE_FILE);
    logWriter.flushOrReport();
    await database.snapshot(store);
    const parts = [{ name: STORE_FILE, dir: store, isLive: false }, ...partsNamedIn(store, home, job)];
    if (existsSync(home.dotenv)) job.warn('.env', 'Left out, since its secrets are not sealed. Copy it yourself.');

    let total = 0;
    for (const part of parts) for await (const { stats } of walk(part.dir, part)) total += sizeInTar(stats);
    const count = countBytes('Backing up', total, job);
    const label = Buffer.from(JSON.stringify(labelFor(home.root)));
    yield { name: LABEL_FILE, type: 'file', size: label.length, mode: 0o600, mtime: new Date(), read: () => [label] };
    for (const part of parts) {
      for await (const entry of part.isLive ? liveEntries(part, workspace, job) : walk(part.dir, part)) {
        const tarEntry = toTarEntry(part, entry, count);
        if (tarEntry) yield tarEntry;
      }
    }
  } finally {
    await scope.close().catch(report);
  }
}

function partsNamedIn(store: string, home: Home, { warn }: Job): Part[] {
  const snapshot = new DatabaseSync(store);
  const [packages, assets, instances] = ['folder FROM packages', 'id FROM assets', 'id FROM instances'].map((what) =>
    (snapshot.prepare(`SELECT ${what}`).all() as object[]).map((row) => String(Object.values(row)[0])),
  );
  snapshot.close();

  const partsOf = (folder: (typeof FOLDERS)[number], names: string[] = [], skip?: Part['skip']): Part[] =>
    names.flatMap((child) => {
      const [name, path] = [`${folder}/${child}`, join(home.root, folder, child)];
      const isLive = folder !== 'packages' && folder !== 'assets';
      const onUnreadable = (inner: string): void => warn(join(name, inner), 'Left out, since it cannot be read.');
      // The owner may have linked a folder to another disk.
      if (statSync(path, { throwIfNoEntry: false }))
        return { name, dir: realpathSync(path), isLive, skip, onUnreadable };
      if (!isLive) warn(name, 'It is missing from the home.');
      return [];
    });
  const isNeverInstalled = ({ path, absolutePath, stats }: WalkEntry): boolean =>
    absolutePath === home.root ||
    neverInstalled({ path, absolutePath, name: basename(absolutePath), isFolder: stats.isDirectory() }) !== undefined;
  return [
    // Data first, so that it is as close in time to the store as it can be.
    ...partsOf('data', instances),
    ...partsOf('cache', instances, ({ path }) => DOWNLOADS.test(path)),
    ...partsOf('plugins', readdirSync(home.plugins), isNeverInstalled),
    ...partsOf('packages', packages),
    ...partsOf('assets', assets),
  ];
}

async function* liveEntries(part: Part, workspace: Workspace, { signal, warn }: Job): AsyncGenerator<CapturedEntry> {
  await using staging = workspace.tempFolder('backup');
  const captured = await captureFolder(part.dir, staging.path, { ...part, signal });
  let { isSettled } = captured;
  for (const entry of captured.entries) {
    const isReadInPlace = entry.stats.isFile() && !entry.copy;
    if (!isReadInPlace || existsSync(entry.absolutePath)) yield entry;
    if (isReadInPlace) isSettled &&= isUnchanged(entry.stats, lstatSync(entry.absolutePath, { throwIfNoEntry: false }));
  }
  if (!isSettled)
    warn(part.name, 'It kept changing, so its files may not match each other. Turn its plugin off for an exact copy.');
}

/** Nothing for a socket or a pipe, which only a running plugin can use. */
function toTarEntry(part: Part, entry: CapturedEntry, count: (bytes: number) => void): TarEntry | undefined {
  const { path, absolutePath, stats, copy } = entry;
  const header = {
    name: path ? `${part.name}/${path}` : part.name,
    size: sizeInTar(stats),
    mode: stats.mode & 0o777,
    mtime: stats.mtime,
    read: () => [],
  };
  if (stats.isDirectory()) return { ...header, type: 'directory' };
  if (stats.isSymbolicLink()) {
    const linkname = targetOf(absolutePath);
    return linkname === undefined ? undefined : { ...header, type: 'symlink', linkname };
  }
  async function* read(): AsyncGenerator<Uint8Array> {
    for await (const chunk of readInside(copy ?? part.dir, copy ?? absolutePath, stats.size)) {
      count(chunk.length);
      yield chunk;
    }
  }
  return stats.isFile() ? { ...header, type: 'file', read } : undefined;
}

function targetOf(link: string): string | undefined {
  try {
    return readlinkSync(link);
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT', 'EINVAL')) return undefined;
    throw error;
  }
}

function sizeInTar(stats: WalkEntry['stats']): number {
  return stats.isFile() ? stats.size : 0;
}
