import type { Plugin } from '@plugyard/core';
import { findField, parseValue } from '@plugyard/settings-migrate';
import { saveGrants } from '../instances/grants.js';
import { saveValue } from '../instances/saved-values.js';
import type { Setup } from '../servers/plan.js';
import type { Secrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';

/** Checks the values and opens the key. The function that it resolves with saves them, in the install's transaction. */
export async function prepareSetup(
  { database, secrets }: { database: Database; secrets: Secrets },
  { id, settings }: Plugin,
  { grants, values }: Setup,
): Promise<() => void> {
  const writes = Object.entries(values).map(([key, text]) => {
    const field = findField(settings, key);
    return { field, value: parseValue(field, text) };
  });
  const vault = writes.some(({ field }) => field.type === 'secret') ? await secrets.unlock() : undefined;
  return () => {
    saveGrants(database, id, grants);
    // The command line that was just given outranks what was set for an earlier one.
    for (const field of settings.fields) if (field.setup === false) saveValue(database, id, field.key, undefined);
    for (const { field, value } of writes) {
      if (field.type !== 'secret') saveValue(database, id, field.key, value);
      else if (vault && value !== undefined) secrets.write(vault, id, field.variable ?? field.key, String(value));
    }
  };
}
