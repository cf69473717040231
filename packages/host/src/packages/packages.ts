import { hash, randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { parseJson, type Plugin, stringifyJson } from '@plugyard/core';
import type { Runtimes, RuntimeTraits } from '@plugyard/launch/runtimes';
import type { ManifestFormat, ServerDescription } from '@plugyard/manifest-schema';
import type { ReportError } from '../log/events.js';
import { forgetUnusedAddress } from '../settings/addresses.js';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import { removeFolder } from '../store/remove-folder.js';
import { BACKUP_HOLD, type Workspace } from '../store/workspace.js';

/** Raise it with any change to `Plugin` or to how a manifest is read, and stored manifests are parsed again. */
const MODEL_VERSION = 4;

export interface Origin {
  kind: 'folder' | 'built-in' | 'archive' | 'upload' | 'url' | 'github' | 'catalog' | 'server';
  /** What `update` goes back to: a path, an address, `github:owner/repo`, or a source's name. An upload has only its file's name. */
  ref: string;
  /** The download matched the checksum that its catalog gave. */
  verified: boolean;
  /** For a `server`, what was added. Each secret is a `${KEY}` in it. */
  server?: ServerDescription;
  /** The digest of the files as they were fetched, if install scripts have changed them since. */
  fetchedDigest?: string;
  /** The digest of its own files, if pinned packages have been installed among them. */
  sourceDigest?: string;
}

/** Names its code exactly, and alike on every machine. A pinned tree counts by its lock, since its files differ by system. */
export function hashOf({ digest, origin, plugin: { pin } }: Pick<Package, 'digest' | 'origin' | 'plugin'>): string {
  return pin ? hash('sha256', `${origin.sourceDigest} ${pin.hash}`) : digest;
}

/** Code that the owner has on the disk as files to read, unlike what came in an archive or from the network. */
export function isFromFolder(origin: Origin): boolean {
  return origin.kind === 'folder' || origin.kind === 'built-in';
}

/** One version of a plugin, in a folder that never changes. */
export interface Package {
  /** The folder's name, which is new for every install. */
  folder: string;
  dir: string;
  plugin: Plugin;
  traits: RuntimeTraits;
  digest: string;
  origin: Origin;
  installedAt: number;
}

interface Deps {
  database: Database;
  home: Home;
  workspace: Workspace;
  runtimes: Runtimes;
  locale: string;
  formats?: readonly ManifestFormat[];
  report: ReportError;
}

export class Packages {
  readonly #deps: Deps;
  readonly #modelKey: string;
  readonly #translations = new WeakMap<Package, Map<string, Promise<Plugin>>>();
  readonly #loaded = new Map<string, Package>();
  #leftGarbage = false;

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#modelKey = modelKeyFor(deps.locale);
  }

  /** Parses the manifests that have no model for this version and language yet. As a rule there is none. */
  async refreshModels(): Promise<void> {
    const { database, home, locale, formats, report } = this.#deps;
    const stale = database.all<{ folder: string }>(
      'SELECT folder FROM packages WHERE folder NOT IN (SELECT folder FROM models WHERE model_key = ?)',
      this.#modelKey,
    );
    for (const { folder } of stale) {
      const { loadManifest } = await import('@plugyard/manifest-schema');
      // A manifest that no longer loads must not keep the host from starting: its last model stays in use.
      await loadManifest(join(home.packages, folder), { locale, formats })
        .then(({ plugin }) => this.#saveModel(folder, plugin))
        .catch(report);
    }
  }

  get(folder: string): Package {
    let found = this.#loaded.get(folder);
    if (!found) {
      const row = this.#deps.database.get<{ digest: string; origin: string; installed_at: number; model: string }>(
        `SELECT digest, origin, installed_at, model FROM packages JOIN models USING (folder)
         WHERE folder = ? ORDER BY model_key = ? DESC, models.rowid DESC`,
        folder,
        this.#modelKey,
      );
      if (!row) throw new Error(`The store has no package ${folder}.`);
      const plugin = parseJson<Plugin>(row.model);
      found = {
        folder,
        // Both parts are normal already, and `join` would be a twentieth of the time of listing plugins.
        dir: this.#deps.home.packages + sep + folder,
        plugin,
        traits: this.#deps.runtimes.traitsOf(plugin.runtime),
        digest: row.digest,
        origin: JSON.parse(row.origin) as Origin,
        installedAt: row.installed_at,
      };
      this.#loaded.set(folder, found);
    }
    return found;
  }

  /** The model with its text in another language. Each is parsed once, and stored. */
  modelIn(installed: Package, locale: string): Promise<Plugin> {
    if (locale === this.#deps.locale) return Promise.resolve(installed.plugin);
    const models = this.#translations.get(installed) ?? new Map<string, Promise<Plugin>>();
    // A manifest that no longer loads is shown in the language that there is.
    const model = models.get(locale) ?? this.#translate(installed, locale).catch(() => installed.plugin);
    this.#translations.set(installed, models.set(locale, model));
    return model;
  }

  /** Names the place for a new package. Nothing is there, and nothing is stored until `save`. */
  reserve(found: Pick<Package, 'plugin' | 'digest' | 'origin'>): Package {
    const label = `${found.plugin.id}-${found.plugin.version}`.replace(/[^\w.-]/g, '_').slice(0, 60);
    const folder = `${label}-${randomBytes(4).toString('hex')}`;
    const { home, runtimes } = this.#deps;
    const traits = runtimes.traitsOf(found.plugin.runtime);
    return { ...found, traits, folder, dir: join(home.packages, folder), installedAt: Date.now() };
  }

  save({ folder, digest, origin, installedAt, plugin }: Package): void {
    const { database } = this.#deps;
    database.run(
      'INSERT OR IGNORE INTO packages VALUES (?, ?, ?, ?)',
      folder,
      digest,
      JSON.stringify(origin),
      installedAt,
    );
    this.#saveModel(folder, plugin);
  }

  /** Removes the folders that are no plugin's current or previous version, and that no process is using. */
  async collectGarbage(): Promise<void> {
    const { database, home, workspace } = this.#deps;
    workspace.sweep();
    // An install holds its folder until it has committed, and it cannot commit during this transaction.
    const unused = database.batch(() => {
      const dropped = database.all<{ ref: string }>(`DELETE FROM packages WHERE folder NOT IN
        (SELECT current FROM plugins UNION SELECT previous FROM plugins WHERE previous IS NOT NULL)
        RETURNING origin ->> 'ref' AS ref`);
      for (const { ref } of dropped) forgetUnusedAddress(database, ref);
      const kept = new Set(database.all<{ folder: string }>('SELECT folder FROM packages').map((row) => row.folder));
      const unlisted = readdirSync(home.packages).filter((folder) => !kept.has(folder));
      const folders = workspace.isHeld(BACKUP_HOLD) ? [] : unlisted.filter((folder) => !workspace.isHeld(folder));
      this.#leftGarbage = folders.length < unlisted.length;
      // A damaged store may only have lost sight of them.
      if (folders.length > 0) database.verify();
      return folders;
    });
    for (const folder of unused) {
      this.#loaded.delete(folder);
      await removeFolder(join(home.packages, folder)).catch(this.#deps.report);
    }
  }

  /** For when this host's plugins have ended: clears the folders that they were still using. */
  async close(): Promise<void> {
    if (this.#leftGarbage) await this.collectGarbage().catch(this.#deps.report);
  }

  async #translate({ folder, dir }: Package, locale: string): Promise<Plugin> {
    const sql = 'SELECT model FROM models WHERE folder = ? AND model_key = ?';
    const stored = this.#deps.database.get<{ model: string }>(sql, folder, modelKeyFor(locale));
    if (stored) return parseJson<Plugin>(stored.model);
    const { loadManifest } = await import('@plugyard/manifest-schema');
    const { plugin } = await loadManifest(dir, { locale, formats: this.#deps.formats });
    this.#saveModel(folder, plugin, modelKeyFor(locale));
    return plugin;
  }

  #saveModel(folder: string, plugin: Plugin, modelKey = this.#modelKey): void {
    this.#deps.database.run('REPLACE INTO models VALUES (?, ?, ?)', folder, modelKey, stringifyJson(plugin));
  }
}

/** Points the packages that came from beneath one folder to another. Both paths end with a separator. */
export function moveOrigins(database: Database, from: string, to: string): void {
  const sql = `UPDATE packages SET origin = json_set(origin, '$.ref', ?2 || substr(origin ->> 'ref', length(?1) + 1))
    WHERE instr(origin ->> 'ref', ?1) = 1`;
  database.run(sql, from, to);
}

function modelKeyFor(locale: string): string {
  return `${MODEL_VERSION} ${process.platform}-${process.arch} ${locale}`;
}
