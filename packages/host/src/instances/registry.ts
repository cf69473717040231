import { randomUUID } from 'node:crypto';
import { type Clock, type Plugin, PlugyardError, type SettingValues } from '@plugyard/core';
import { isFromFolder, type Package, type Packages } from '../packages/packages.js';
import { readSealed } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import { type InstanceRows, rowsOfEach, rowsOfOne } from '../store/instance-rows.js';
import { readBindings } from './bindings.js';
import { type Charge, type Failures, NO_FAILURES } from './failure-budget.js';
import { readGrants } from './grants.js';
import { guessHint } from './guess.js';
import type { Disabled, Instance, UnconfinedConsent } from './instance.js';
import { readLimits } from './limits.js';
import { readSaved, switchValues, valuesUnder } from './saved-values.js';
import { readToolChoices } from './tool-choices.js';
import { choosePrefix, splitToolName } from './tool-names.js';
import { readToolPins } from './tool-pins.js';

export interface InstalledPlugin {
  id: string;
  current: Package;
  previous: Package | undefined;
  unconfined: UnconfinedConsent | undefined;
}

interface InstanceRow {
  id: string;
  prefix: string;
  data_key: string;
  remote: number;
  disabled: string | null;
  failures: string | null;
  current: string;
  unconfined: UnconfinedConsent | null;
}

const INSTANCES = `SELECT instances.*, current, unconfined FROM instances JOIN plugins ON plugins.id = instances.plugin`;

interface Deps {
  database: Database;
  packages: Packages;
  clock: Clock;
}

/** The installed plugins and their instances. It always answers with what the store has now, whoever wrote it. */
export class Registry {
  readonly #deps: Deps;
  /** By whatever name they were asked for. An instance is the same object for as long as the store is unchanged. */
  readonly #cache = new Map<string, Instance>();
  #revision = -1;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  all(): Instance[] {
    this.#dropStale();
    return this.#select('ORDER BY instances.id');
  }

  /** By its id, in any letter case, or by the prefix of its tools. `maxAgeMs` is that of `Database.revision`. */
  find(name: string, maxAgeMs?: number): Instance | undefined {
    this.#dropStale(maxAgeMs);
    const cached = this.#cache.get(name);
    if (cached) return cached;
    const [instance] = this.#select('WHERE prefix = ?1 OR instances.id = ?1 ORDER BY instances.id = ?1 DESC', name);
    if (instance) this.#cache.set(name, instance);
    return instance;
  }

  get(id: string, maxAgeMs?: number): Instance {
    const instance = this.find(id, maxAgeMs);
    if (instance) return instance;
    const ids = this.all().map((other) => other.id);
    const advice = guessHint(id, ids, { hint: 'Check what is installed.', remedy: { action: 'list', of: 'plugins' } });
    throw new PlugyardError('NOT_FOUND', `No plugin "${id}" is installed.`, advice);
  }

  /** The instance that a tool's name points to, and the rest of the name. A prefix outranks an id. */
  findByTool(name: string): { instance: Instance; localName: string } | undefined {
    for (const [head, localName] of splitToolName(name)) {
      let instance = this.find(head);
      if (instance && instance.prefix !== head) instance = this.#select('WHERE prefix = ?', head)[0] ?? instance;
      if (instance) return { instance, localName };
    }
    return undefined;
  }

  instancesOf(pluginId: string): Instance[] {
    return this.instanceIds(pluginId).flatMap((id) => this.find(id) ?? []);
  }

  /** Also for a plugin that was uninstalled without a purge. */
  instanceIds(pluginId: string): string[] {
    const sql = 'SELECT id FROM instances WHERE plugin = ? ORDER BY id';
    return this.#deps.database.all<{ id: string }>(sql, pluginId).map((row) => row.id);
  }

  /** The saved settings that each instance would have under this version, or that a first instance would start with. */
  settingsUnder({ id, settings }: Plugin): Map<string, SettingValues> {
    const ids = new Set([id, ...this.instanceIds(id)]);
    return new Map([...ids].map((instance) => [instance, valuesUnder(this.#deps.database, instance, settings)]));
  }

  plugin(id: string): InstalledPlugin | undefined {
    type Row = { id: string; current: string; previous: string | null; unconfined: UnconfinedConsent | null };
    const row = this.#deps.database.get<Row>('SELECT * FROM plugins WHERE id = ?', id);
    if (!row) return undefined;
    const previous = row.previous === null ? undefined : this.#deps.packages.get(row.previous);
    return {
      id: row.id,
      current: this.#deps.packages.get(row.current),
      previous,
      unconfined: row.unconfined ?? undefined,
    };
  }

  /** The prefix that the instance has, or would get. */
  prefixFor(id: string): string {
    const { database } = this.#deps;
    const isTaken = (prefix: string): boolean =>
      database.get('SELECT 1 FROM instances WHERE prefix = ?', prefix) !== undefined;
    return (
      database.get<{ prefix: string }>('SELECT prefix FROM instances WHERE id = ?', id)?.prefix ??
      choosePrefix(id, isTaken)
    );
  }

  create(id: string, { plugin }: Package): void {
    const { database } = this.#deps;
    const sql = 'INSERT INTO instances (id, plugin, prefix, settings_version, data_key) VALUES (?, ?, ?, ?, ?)';
    database.commit(() => {
      database.run(sql, id, plugin.id, this.prefixFor(id), plugin.settings.version, randomUUID());
      switchValues(database, id, plugin.settings);
    });
  }

  /** Makes `next` the plugin's current version, with its instances' settings migrated. Run it in a transaction. */
  activate(next: Package, unconfined: UnconfinedConsent | undefined): void {
    const { database, packages } = this.#deps;
    const { id, version, settings } = next.plugin;
    const before = this.plugin(id);
    // Changed files under the same version replace the copy, and keep the previous version for a rollback.
    const isSame =
      before?.current.plugin.version === version && before.current.plugin.pin?.hash === next.plugin.pin?.hash;
    const previous = isSame ? before.previous : before?.current;
    packages.save(next);
    const sql = `INSERT INTO plugins VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT DO UPDATE SET current = ?2, previous = ?3, unconfined = ?4`;
    database.run(sql, id, next.folder, previous?.folder ?? null, unconfined ?? null);
    if (this.instanceIds(id).length === 0) this.create(id, next);
    for (const instance of this.instancesOf(id)) {
      switchValues(database, instance.id, settings);
      if (instance.disabled?.by !== 'owner') this.setDisabled(instance.id, undefined);
    }
  }

  /** The schema deletes its grants, tool choices and pins with it. Its instances stay, with their settings and secrets. */
  removePlugin(id: string): void {
    this.#deps.database.write('DELETE FROM plugins WHERE id = ?', id);
  }

  /** The schema deletes every row that belongs to it. */
  removeInstance(id: string): void {
    this.#deps.database.write('DELETE FROM instances WHERE id = ?', id);
  }

  setRemote(id: string, isRemote: boolean): void {
    this.#deps.database.write('UPDATE instances SET remote = ? WHERE id = ?', Number(isRemote), id);
  }

  /** The consent is for the kind of code that is installed now, so consent for a folder never covers a later archive. */
  allowUnconfined(pluginId: string): void {
    const { database } = this.#deps;
    database.commit(() => {
      const installed = this.plugin(pluginId);
      if (!installed || installed.unconfined === 'any') return;
      const consent: UnconfinedConsent = isFromFolder(installed.current.origin) ? 'folder' : 'any';
      database.run('UPDATE plugins SET unconfined = ? WHERE id = ?', consent, pluginId);
    });
  }

  /** Turning an instance on or off by hand also gives it a new failure budget. */
  setDisabled(id: string, disabled: Disabled | undefined): void {
    const sql = 'UPDATE instances SET disabled = ?, failures = NULL WHERE id = ?';
    this.#deps.database.write(sql, disabled ? JSON.stringify(disabled) : null, id);
  }

  /** Applies `charge` to the stored failures. If that spends the budget, turns the instance off and says so. */
  charge(id: string, charge: (before: Failures) => Charge): boolean {
    const { database, clock } = this.#deps;
    return database.commit(() => {
      const { failures, verdict } = charge(this.find(id)?.failures ?? NO_FAILURES);
      if (verdict) this.setDisabled(id, { ...verdict, at: new Date(clock.now()).toISOString() });
      else database.run('UPDATE instances SET failures = ? WHERE id = ?', JSON.stringify(failures), id);
      return verdict !== undefined;
    });
  }

  #dropStale(maxAgeMs?: number): void {
    const revision = this.#deps.database.revision(maxAgeMs);
    if (revision !== this.#revision) this.#cache.clear();
    this.#revision = revision;
  }

  /** In one transaction, so that no instance is read half before and half after another process's change. */
  #select(clauses: string, ...parameters: string[]): Instance[] {
    const { database } = this.#deps;
    const sql = `${INSTANCES} ${clauses}`;
    return database.read(() => {
      const rows = database.all<InstanceRow>(sql, ...parameters);
      const rowsOf = rows.length > 1 ? rowsOfEach(database) : (id: string) => rowsOfOne(database, id);
      return rows.map((row) => this.#load(row, rowsOf(row.id)));
    });
  }

  #load(row: InstanceRow, rowsOf: InstanceRows): Instance {
    const cached = this.#cache.get(row.id);
    if (cached?.id === row.id) return cached;
    const installed = this.#deps.packages.get(row.current);
    const instance: Instance = {
      id: row.id,
      prefix: row.prefix,
      dataKey: row.data_key,
      package: installed,
      plugin: installed.plugin,
      unconfined: row.unconfined ?? undefined,
      remote: row.remote === 1,
      disabled: row.disabled === null ? undefined : (JSON.parse(row.disabled) as Disabled),
      failures: row.failures === null ? NO_FAILURES : (JSON.parse(row.failures) as Failures),
      saved: readSaved(rowsOf).values,
      sealed: readSealed(rowsOf),
      grants: readGrants(rowsOf),
      bindings: readBindings(rowsOf),
      limits: readLimits(rowsOf),
      toolChoices: readToolChoices(rowsOf),
      toolPins: readToolPins(rowsOf),
    };
    this.#cache.set(row.id, instance);
    return instance;
  }
}
