import { randomBytes } from 'node:crypto';
import {
  constants,
  createReadStream,
  createWriteStream,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Asset, formatBytes, PlugyardError } from '@plugyard/core';
import type { Events } from '../log/events.js';
import type { Database } from '../store/database.js';
import { flushFolder } from '../store/flush.js';
import type { Home } from '../store/home.js';
import { BACKUP_HOLD, type Workspace } from '../store/workspace.js';
import { writeWhole } from '../store/write-whole.js';
import { safeFileName } from './file-name.js';

export const MAX_ASSET_BYTES = 64 * 1000 ** 3;

/** A whole file in a temporary folder, which is not in the library yet. */
export interface Draft {
  file: string;
  name: string;
  size: number;
  /** The server's Content-Type, used only when the name has no known extension. */
  contentType?: string;
}

export type Provenance = Pick<Asset, 'origin' | 'createdBy'>;

export interface Upload extends Pick<Asset, 'name' | 'createdBy'> {
  signal?: AbortSignal;
}

export interface AssetQuery extends Pick<Asset, 'createdBy'> {
  /** Only assets that are older than this one, for paging. */
  before?: string;
  limit?: number;
}

const COLUMNS = `id, name, mime_type AS mimeType, size, origin, created_by AS createdBy,
  strftime('%Y-%m-%dT%H:%M:%fZ', created_at / 1000.0, 'unixepoch') AS createdAt`;

type Row = Omit<Asset, 'createdBy'> & { createdBy: string | null };

interface Deps {
  database: Database;
  home: Home;
  workspace: Workspace;
  events: Events;
}

/** The media library. A file is in it whole or not at all. */
export class AssetLibrary {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** Newest first. */
  list({ before, createdBy, limit = 100 }: AssetQuery = {}): Asset[] {
    const creator = createdBy === undefined ? [] : [createdBy];
    const sql = `SELECT ${COLUMNS} FROM assets WHERE ${creator.length > 0 ? 'created_by = ? AND' : ''}
      rowid < coalesce((SELECT rowid FROM assets WHERE id = ?), 1e18) ORDER BY rowid DESC LIMIT ?`;
    return this.#deps.database.all<Row>(sql, ...creator, before ?? null, limit).map(toAsset);
  }

  get(id: string): Asset {
    const row = this.#deps.database.get<Row>(`SELECT ${COLUMNS} FROM assets WHERE id = ?`, id);
    if (row) return toAsset(row);
    throw new PlugyardError('NOT_FOUND', `There is no asset ${JSON.stringify(id)}.`, {
      hint: 'Give the id of an asset in the library.',
      remedy: { action: 'list', of: 'assets' },
    });
  }

  /** Where the bytes lie. Whoever opens the file must not change it. */
  pathOf(id: string): string {
    return join(this.#deps.home.assets, this.get(id).id);
  }

  async addFile(path: string, name = basename(path), signal?: AbortSignal): Promise<Asset> {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) {
      throw new PlugyardError('NOT_FOUND', stats ? `${path} is a folder.` : `There is no file ${path}.`, {
        hint: 'Give the path of one file.',
      });
    }
    return this.addStream(readFile(path), { name, signal });
  }

  async addStream(bytes: AsyncIterable<Uint8Array>, { name, createdBy, signal }: Upload): Promise<Asset> {
    await using folder = this.#deps.workspace.tempFolder('asset');
    const draft = await writeDraft(bytes, join(folder.path, 'draft'), name, signal);
    const [asset] = await this.accept([draft], { origin: 'owner', createdBy });
    return asset as Asset;
  }

  /** Moves all the drafts in, or none. */
  async accept(drafts: readonly Draft[], { origin, createdBy }: Provenance): Promise<Asset[]> {
    const { database, home, events } = this.#deps;
    const { default: mime } = await import('mime');
    const named = drafts.map((draft) => ({ ...draft, id: `asset_${randomBytes(8).toString('hex')}` }));
    const moved = new Set<string>();
    const moveIn = ({ id, file, name, size, contentType }: Draft & { id: string }): Asset => {
      const cleanName = safeFileName(name);
      const mimeType =
        mime.getType(cleanName) ?? /^[\w.+-]+\/[\w.+-]+/.exec(contentType ?? '')?.[0] ?? 'application/octet-stream';
      const sql = 'INSERT INTO assets VALUES (?, ?, ?, ?, ?, ?, ?)';
      database.run(sql, id, cleanName, mimeType, size, origin, Date.now(), createdBy ?? null);
      if (!moved.has(id)) renameSync(file, join(home.assets, id));
      moved.add(id);
      return this.get(id);
    };
    try {
      const added = database.commit(() => {
        const assets = named.map(moveIn);
        flushFolder(home.assets);
        return assets;
      });
      events.emit({ type: 'assets' });
      return added;
    } catch (error) {
      for (const id of moved) rmSync(join(home.assets, id), { force: true });
      throw error;
    }
  }

  /** Copies an asset to a path, or into a folder under its own name. It replaces a file only when told to. */
  async export(id: string, target: string, { overwrite = false } = {}): Promise<string> {
    const path = statSync(target, { throwIfNoEntry: false })?.isDirectory() ? join(target, this.get(id).name) : target;
    const source = this.pathOf(id);
    if (!existsSync(source)) {
      throw new PlugyardError('FILE_MISSING', `The file of ${id} is gone from ${dirname(source)}.`, {
        hint: 'Restore it from a backup, or remove the asset.',
      });
    }
    await writeWhole(path, { overwrite }, (partial) => copyFile(source, partial, constants.COPYFILE_FICLONE));
    return path;
  }

  async remove(id: string): Promise<Asset> {
    const { database, workspace, events } = this.#deps;
    const [asset, path] = [this.get(id), this.pathOf(id)];
    // If this process is killed before the file is gone, the hold that it leaves makes the next host look for it.
    const release = workspace.hold(asset.id);
    try {
      database.write('DELETE FROM assets WHERE id = ?', id);
      events.emit({ type: 'assets' });
      if (!workspace.isHeld(BACKUP_HOLD)) await rm(path, { force: true });
    } finally {
      release();
    }
    return asset;
  }

  /** Removes the files that no row lists: those that a killed host left, and those that a backup was still reading. */
  async collectGarbage(): Promise<void> {
    const { database, home, workspace } = this.#deps;
    // `accept` moves files in inside its own transaction, so none is on its way during this one.
    const unlisted = database.batch(() => {
      if (workspace.isHeld(BACKUP_HOLD)) return [];
      const listed = new Set(database.all<{ id: string }>('SELECT id FROM assets').map((row) => row.id));
      const names = readdirSync(home.assets).filter((name) => /^asset_[\da-f]{16}$/.test(name) && !listed.has(name));
      // A damaged store may only have lost sight of them.
      if (names.length > 0) database.verify();
      return names;
    });
    for (const name of unlisted) await rm(join(home.assets, name), { force: true });
  }
}

function toAsset({ createdBy, ...row }: Row): Asset {
  return createdBy === null ? row : { ...row, createdBy };
}

/** Opens the file only once it is read, so a result that nobody reads holds nothing. */
export async function* readFile(path: string, range?: { start?: number; end?: number }): AsyncIterable<Uint8Array> {
  yield* createReadStream(path, { start: range?.start, end: range?.end, highWaterMark: 1024 * 1024 });
}

export async function writeDraft(
  bytes: AsyncIterable<Uint8Array>,
  file: string,
  name: string,
  signal?: AbortSignal,
): Promise<Draft> {
  let size = 0;
  async function* measure(): AsyncIterable<Uint8Array> {
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > MAX_ASSET_BYTES)
        throw new PlugyardError('LIMIT_EXCEEDED', `${name} is larger than ${formatBytes(MAX_ASSET_BYTES)}.`);
      yield chunk;
    }
  }
  await pipeline(measure, createWriteStream(file, { flush: true }), { signal });
  return { file, name, size };
}
