import { statSync } from 'node:fs';
import type { Plugin } from '@plugyard/core';
import { type KeyOptions, keyStatus, openVault, readDotenv, type Vault } from '@plugyard/secrets-store';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { Environment, Home } from '../store/home.js';
import type { Preferences } from '../store/preferences.js';

interface Deps {
  database: Database;
  home: Home;
  env: Environment;
  preferences: Preferences;
}

/** An instance, as far as its secrets go. */
interface SecretsOwner {
  id: string;
  plugin: Plugin;
}

/**
 * Sealed values, each under its owner: an instance or a provider. Since nothing is stored by name alone, a plugin
 * cannot get another's secret by declaring the same name.
 */
export class Secrets {
  readonly #deps: Deps;
  #vault: Promise<Vault> | undefined;
  #dotenv: { stamp: string; values: Promise<Map<string, string>> } | undefined;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  get keyOptions(): KeyOptions {
    const { database, home, env } = this.#deps;
    const sealedSample = database.get<{ sealed: string }>('SELECT sealed FROM secrets LIMIT 1')?.sealed;
    return { file: home.keyFile, env, sealedSample };
  }

  /** Loads the key, or makes the first one. A failure is not remembered: the owner may unlock the keyring. */
  unlock(): Promise<Vault> {
    this.#vault ??= openVault(this.keyOptions).catch((error: unknown) => {
      this.#vault = undefined;
      throw error;
    });
    return this.#vault;
  }

  /** Forgets the key, for when the store has come to hold what another one sealed. */
  lock(): void {
    this.#vault = undefined;
  }

  /** For after a secret is saved: what the owner should know of a key that lies in a file. It is given once. */
  async takeKeyNotice(): Promise<string | undefined> {
    const { preferences, home } = this.#deps;
    if (preferences.get('told:key')) return undefined;
    const status = await keyStatus(this.keyOptions);
    if (status.state !== 'ready' || status.place !== 'file') return undefined;
    preferences.set('told:key', true);
    return `Secrets are sealed with a key in the file ${home.keyFile}, which only you can read. It can be moved to the system keyring.`;
  }

  /** Needs no key. */
  names(owner: string): string[] {
    const sql = 'SELECT name FROM secrets WHERE owner = ? ORDER BY name';
    return this.#deps.database.all<{ name: string }>(sql, owner).map((row) => row.name);
  }

  read(vault: Vault, owner: string, name: string): string | undefined {
    const sql = 'SELECT sealed FROM secrets WHERE owner = ? AND name = ?';
    const row = this.#deps.database.get<{ sealed: string }>(sql, owner, name);
    return row && vault.open(row.sealed, [owner, name]);
  }

  /** Touches the key only if one of `names` is stored. */
  async readAll(owner: string, names: readonly string[]): Promise<Record<string, string>> {
    const stored = this.names(owner).filter((name) => names.includes(name));
    if (stored.length === 0) return {};
    const vault = await this.unlock();
    return Object.fromEntries(stored.map((name) => [name, this.read(vault, owner, name) ?? '']));
  }

  write(vault: Vault, owner: string, name: string, value: string): void {
    this.#deps.database.write('REPLACE INTO secrets VALUES (?, ?, ?)', owner, name, vault.seal(value, [owner, name]));
  }

  /** Needs no key, so that an owner who has lost it can start afresh. Without `name`, removes all of that owner's. */
  remove(owner: string, name?: string): void {
    const sql = 'DELETE FROM secrets WHERE owner = ?1 AND name = coalesce(?2, name)';
    this.#deps.database.write(sql, owner, name ?? null);
  }

  /** The declared secrets that are not masked. The owner's choice outranks the manifest's. */
  unmasked(instance: SecretsOwner): string[] {
    const sql = 'SELECT name, masked FROM masking_choices WHERE instance = ?';
    const choices = this.#deps.database.all<{ name: string; masked: number }>(sql, instance.id);
    return declaredSecrets(instance).filter((name) => {
      const choice = choices.find((row) => row.name === name);
      const field = instance.plugin.settings.fields.find(({ variable }) => variable === name);
      return choice ? choice.masked === 0 : field?.masked === false;
    });
  }

  setMasked(instance: string, name: string, masked: boolean): void {
    this.#deps.database.write('REPLACE INTO masking_choices VALUES (?, ?, ?)', instance, name, Number(masked));
  }

  /** Changes whenever what `fromDotenv` gives for this instance may have. */
  dotenvStamp(instance: SecretsOwner): string {
    if (instance.plugin.permissions.secrets.length === 0) return '';
    const stats = statSync(this.#deps.home.dotenv, { throwIfNoEntry: false });
    return stats ? `${stats.ctimeMs} ${stats.size}` : '';
  }

  /** The declared names that the home's `.env` sets. The host's own variables are never among them. */
  async fromDotenv(instance: SecretsOwner): Promise<Record<string, string>> {
    const stamp = this.dotenvStamp(instance);
    if (!stamp) return {};
    if (this.#dotenv?.stamp !== stamp) this.#dotenv = { stamp, values: readDotenv(this.#deps.home.dotenv) };
    const values = await this.#dotenv.values;
    const names = instance.plugin.permissions.secrets.filter(
      (name) => !name.startsWith('PLUGYARD_') && values.get(name),
    );
    return Object.fromEntries(names.map((name) => [name, values.get(name) ?? '']));
  }
}

export function readSealed(rowsOf: InstanceRows): Map<string, string> {
  const rows = rowsOf<{ name: string; sealed: string }>(
    'SELECT owner AS instance, name, sealed FROM secrets ORDER BY name',
  );
  return new Map(rows.map(({ name, sealed }) => [name, sealed]));
}

/** Every name under which the plugin may be given a secret. */
export function declaredSecrets({ plugin }: Pick<SecretsOwner, 'plugin'>): string[] {
  const fields = plugin.settings.fields.flatMap(({ type, variable }) => (type === 'secret' && variable) || []);
  return [...new Set([...plugin.permissions.secrets, ...fields])];
}
