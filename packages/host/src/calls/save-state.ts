import { PlugyardError, type SettingField, type SettingValue } from '@plugyard/core';
import { parseValue } from '@plugyard/settings-migrate';
import type { Configuration } from '../settings/configuration.js';
import { readSaved, saveValue } from '../settings/saved-values.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';

/**
 * Saves all that a script asked to have remembered, or none of it. A key is written only if it still has the value
 * that this call was given, so that a slow call cannot put back a token that a later one has replaced.
 */
export async function saveState(
  state: Record<string, string>,
  given: Configuration,
  { database, secrets }: { database: Database; secrets: Secrets },
): Promise<void> {
  const { id, saved } = given.instance;
  const changes = Object.entries(state)
    .map(([key, text]) => toChange(key, text, given))
    .filter(({ field, value }) => value !== (isSecret(field) ? given.secrets[field.variable] : saved[field.key]));
  if (changes.length === 0) return;
  const vault = changes.some(({ field }) => isSecret(field)) ? await secrets.unlock() : undefined;
  database.commit(() => {
    // The instance may have been purged while the call ran.
    if (!database.get('SELECT 1 FROM instances WHERE id = ?', id)) return;
    for (const { field, value } of changes) {
      if (!isSecret(field)) {
        if (readSaved(database, id).values[field.key] === saved[field.key]) saveValue(database, id, field.key, value);
      } else if (vault && secrets.read(vault, id, field.variable) === given.secrets[field.variable]) {
        if (value === undefined) secrets.remove(id, field.variable);
        else secrets.write(vault, id, field.variable, String(value));
      }
    }
  });
}

/** The values that must be masked in this call's result: all but those of plain settings. */
export function secretsIn(state: Record<string, string>, { instance }: Configuration): string[] {
  const plain = instance.plugin.settings.fields.filter((field) => !isSecret(field));
  return Object.entries(state).flatMap(([key, text]) => (plain.some((field) => isCalled(field, key)) ? [] : text));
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

function isSecret(field: SettingField): field is SettingField & { variable: string } {
  return field.type === 'secret';
}
