import { type Plugin, PlugyardError, type SettingValues } from '@plugyard/core';
import { choosePrefix, splitToolName } from '../calls/tool-names.js';
import type { Context } from '../context.js';
import { isFromFolder, type Package, type Packages } from '../installs/packages.js';
import { guessHint } from '../guess.js';
import { readSaved, switchValues, valuesUnder } from '../settings/saved-values.js';
import { type Charge, type Failures, NO_FAILURES } from './failure-budget.js';
import type { Disabled, Grant, Instance, ToolChoice, UnconfinedConsent } from './instance.js';

export interface InstalledPlugin {
  id: string;
  current: Package;
  previous: Package | undefined;
  unconfined: UnconfinedConsent | undefined;
}

interface InstanceRow {
  id: string;
  prefix: string;
  remote: number;
  disabled: string | null;
  failures: string | null;
  current: string;
  unconfined: UnconfinedConsent | null;
}

const INSTANCES = `SELECT instances.*, current, unconfined FROM instances JOIN plugins ON plugins.id = instances.plugin`;

/** The installed plugins and their instances. It always answers with what the store has now, whoever wrote it. */
export class Registry {
  readonly #context: Context;
  readonly #packages: Packages;
  /** By whatever name they were asked for. An instance is the same object for as long as the store is unchanged. */
  readonly #cache = new Map<string, Instance>();
  #revision = -1;

  constructor(context: Context, packages: Packages) {
    this.#context = context;
    this.#packages = packages;
  }

  all(): Instance[] {
    this.#dropStale();
    return this.#context.database.all<InstanceRow>(`${INSTANCES} ORDER BY instances.id`).map((row) => this.#load(row));
  }

  /** By its id, in any letter case, or by the prefix of its tools. */
  find(name: string): Instance | undefined {
    this.#dropStale();
    const cached = this.#cache.get(name);
    if (cached) return cached;
    const sql = `${INSTANCES} WHERE prefix = ?1 OR instances.id = ?1 ORDER BY instances.id = ?1 DESC`;
    const row = this.#context.database.get<InstanceRow>(sql, name);
    const instance = row && this.#load(row);
    if (instance) this.#cache.set(name, instance);
    return instance;
  }

  get(id: string): Instance {
    const instance = this.find(id);
    if (instance) return instance;
    throw new PlugyardError('NOT_FOUND', `No plugin "${id}" is installed.`, {
      ...guessHint(
        id,
        this.all().map((other) => other.id),
        { hint: 'Check what is installed.', remedy: { action: 'list', of: 'plugins' } },
      ),
    });
  }

  /** The instance that a tool's name points to, and the rest of the name. A prefix outranks an id. */
  findByTool(name: string): { instance: Instance; localName: string } | undefined {
    for (const [head, localName] of splitToolName(name)) {
      let instance = this.find(head);
      if (instance && instance.prefix !== head) {
        const owner = this.#context.database.get<InstanceRow>(`${INSTANCES} WHERE prefix = ?`, head);
        if (owner) instance = this.#load(owner);
      }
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
    return this.#context.database.all<{ id: string }>(sql, pluginId).map((row) => row.id);
  }

  /** The saved settings that each instance would have under this version, or that a first instance would start with. */
  settingsUnder({ id, settings }: Plugin): Map<string, SettingValues> {
    const ids = new Set([id, ...this.instanceIds(id)]);
    return new Map([...ids].map((instance) => [instance, valuesUnder(this.#context.database, instance, settings)]));
  }

  plugin(id: string): InstalledPlugin | undefined {
    type Row = { id: string; current: string; previous: string | null; unconfined: UnconfinedConsent | null };
    const row = this.#context.database.get<Row>('SELECT * FROM plugins WHERE id = ?', id);
    if (!row) return undefined;
    const previous = row.previous === null ? undefined : this.#packages.get(row.previous);
    return { id: row.id, current: this.#packages.get(row.current), previous, unconfined: row.unconfined ?? undefined };
  }

  /** The prefix that the instance has, or would get. */
  prefixFor(id: string): string {
    const { database } = this.#context;
    const isTaken = (prefix: string): boolean =>
      database.get('SELECT 1 FROM instances WHERE prefix = ?', prefix) !== undefined;
    return (
      database.get<{ prefix: string }>('SELECT prefix FROM instances WHERE id = ?', id)?.prefix ??
      choosePrefix(id, isTaken)
    );
  }

  create(id: string, { plugin }: Package): void {
    const { database } = this.#context;
    const sql = 'INSERT INTO instances (id, plugin, prefix, settings_version) VALUES (?, ?, ?, ?)';
    database.commit(() => {
      database.run(sql, id, plugin.id, this.prefixFor(id), plugin.settings.version);
      switchValues(database, id, plugin.settings);
    });
  }

  /** The consent is for the kind of code that is installed now, so a folder's never covers a later archive. */
  allowUnconfined(pluginId: string): void {
    const { database } = this.#context;
    database.commit(() => {
      const installed = this.plugin(pluginId);
      if (!installed || installed.unconfined === 'any') return;
      const consent: UnconfinedConsent = isFromFolder(installed.current.origin) ? 'folder' : 'any';
      database.run('UPDATE plugins SET unconfined = ? WHERE id = ?', consent, pluginId);
    });
  }

  /** Turning an instance on or off by hand also gives it a new failure budget. */
  setDisabled(id: string, disabled: Disabled | undefined): void {
    const { database } = this.#context;
    const sql = 'UPDATE instances SET disabled = ?, failures = NULL WHERE id = ?';
    database.commit(() => database.run(sql, disabled ? JSON.stringify(disabled) : null, id));
  }

  /** Applies `charge` to the stored failures. If that spends the budget, turns the instance off and says so. */
  charge(id: string, charge: (before: Failures) => Charge): boolean {
    const { database, clock } = this.#context;
    return database.commit(() => {
      const { failures, verdict } = charge(this.find(id)?.failures ?? NO_FAILURES);
      if (verdict) this.setDisabled(id, { ...verdict, at: new Date(clock.now()).toISOString() });
      else database.run('UPDATE instances SET failures = ? WHERE id = ?', JSON.stringify(failures), id);
      return verdict !== undefined;
    });
  }

  #dropStale(): void {
    const { revision } = this.#context.database;
    if (revision !== this.#revision) this.#cache.clear();
    this.#revision = revision;
  }

  #load(row: InstanceRow): Instance {
    const cached = this.#cache.get(row.id);
    if (cached?.id === row.id) return cached;
    const { database } = this.#context;
    const installed = this.#packages.get(row.current);
    const choices = database.all<{ tool: string; switched_on: number | null; always_allowed: number }>(
      'SELECT * FROM tool_choices WHERE instance = ?',
      row.id,
    );
    const instance: Instance = {
      id: row.id,
      prefix: row.prefix,
      package: installed,
      plugin: installed.plugin,
      unconfined: row.unconfined ?? undefined,
      remote: row.remote === 1,
      disabled: row.disabled === null ? undefined : (JSON.parse(row.disabled) as Disabled),
      failures: row.failures === null ? NO_FAILURES : (JSON.parse(row.failures) as Failures),
      saved: readSaved(database, row.id).values,
      grants: database
        .all<Grant>('SELECT kind, target FROM grants WHERE instance = ?', row.id)
        .map(({ kind, target }) => ({ kind, target })),
      toolChoices: new Map(
        choices.map((choice): [string, ToolChoice] => [
          choice.tool,
          {
            switchedOn: choice.switched_on === null ? undefined : choice.switched_on === 1,
            alwaysAllowed: choice.always_allowed === 1,
          },
        ]),
      ),
    };
    this.#cache.set(row.id, instance);
    return instance;
  }
}
