import { PlugyardError, type SettingField, type SettingValue } from '@plugyard/core';
import { parseValue } from '@plugyard/settings-migrate';
import type { Configuration } from '../instances/configuration.js';
import type { Registry } from '../instances/registry.js';
import { readSaved, saveValue } from '../instances/saved-values.js';
import type { Secret } from '../settings/masks.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import { rowsOfOne } from '../store/instance-rows.js';

interface Deps {
  database: Database;
  registry: Registry;
  secrets: Secrets;
}

/** Saves what the script of one call asks to have remembered. */
export class StateSaver {
  readonly #given: Configuration;
  readonly #deps: Deps;
  /** What this call has handed over so far, in place of what it was given. */
  readonly #handedOver = new Map<SettingField, SettingValue | undefined>();

  constructor(given: Configuration, deps: Deps) {
    this.#given = given;
    this.#deps = deps;
  }

  get hasRenewedSecret(): boolean {
    return [...this.#handedOver.keys()].some(isSecret);
  }

  /**
   * Saves all of `state`, or none of it. A key is written only if it still has the value that this call last knew, so
   * that a slow call cannot put back a token that a later one, or the owner, has replaced. Await each before the next.
   */
  async save(state: Record<string, string>): Promise<void> {
    const { database, registry, secrets } = this.#deps;
    const { id, plugin } = this.#given.instance;
    const changes = Object.entries(state)
      // A script that hands back what it was given must not replace a bound key with its placeholder.
      .filter(([, text]) => !this.#given.boundKeys.some(({ placeholder }) => text.includes(placeholder)))
      .map(([key, text]) => toChange(key, text, this.#given))
      .filter(({ field, value }) => value !== this.#lastKnown(field));
    if (changes.length === 0) return;
    const vault = changes.some(({ field }) => isSecret(field)) ? await secrets.unlock() : undefined;
    database.commit(() => {
      // The instance may have been purged while the call ran.
      if (!registry.instanceIds(plugin.id).includes(id)) return;
      for (const { field, value } of changes) {
        const known = this.#lastKnown(field);
        if (!isSecret(field)) {
          if (readSaved(rowsOfOne(database, id)).values[field.key] === known) saveValue(database, id, field.key, value);
        } else if (vault && secrets.read(vault, id, field.variable) === known) {
          if (value === undefined) secrets.remove(id, field.variable);
          else secrets.write(vault, id, field.variable, String(value));
        }
      }
    });
    for (const { field, value } of changes) this.#handedOver.set(field, value);
  }

  #lastKnown(field: SettingField): SettingValue | undefined {
    if (this.#handedOver.has(field)) return this.#handedOver.get(field);
    return isSecret(field) ? this.#given.secrets[field.variable] : this.#given.instance.saved[field.key];
  }
}

/** The values of `state` that must be masked. One under an undeclared key is taken for a secret. */
export function secretsIn(state: Record<string, string>, { instance, unmasked }: Configuration): Secret[] {
  return Object.entries(state).flatMap(([key, value]) => {
    const field = instance.plugin.settings.fields.find((candidate) => isCalled(candidate, key));
    if (!field) return { name: 'an undeclared key of its state', value };
    return isSecret(field) && !unmasked.includes(field.variable)
      ? { instance: instance.id, name: field.variable, value }
      : [];
  });
}

function toChange(
  key: string,
  text: string,
  { instance }: Configuration,
): { field: SettingField; value: SettingValue | undefined } {
  const field = instance.plugin.settings.fields.find((candidate) => isCalled(candidate, key));
  if (!field) {
    throw new PlugyardError(
      'REPLY_INVALID',
      `The plugin's state has the key ${JSON.stringify(key)}, which its manifest does not declare.`,
      {
        hint: 'None of the state was saved. The author should declare the key under instance.credentials or instance.config.',
      },
    );
  }
  return { field, value: parseValue(field, text) };
}

/** A script reads a key in upper case, and may well hand it back so. */
function isCalled(field: SettingField, key: string): boolean {
  return field.key === key || field.variable === key;
}

export function isSecret(field: SettingField): field is SettingField & { variable: string } {
  return field.type === 'secret';
}
