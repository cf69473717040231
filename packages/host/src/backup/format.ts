import { isJsonObject, PlugyardError, tryParseJson } from '@plugyard/core';
import { MIGRATIONS } from '../store/migrations.js';

// A backup is a gzipped tar: the label, the store, and then these folders of the home under their own names.
export const LABEL_FILE = 'plugyard-backup.json';
export const STORE_FILE = 'plugyard.db';
export const FOLDERS = ['packages', 'assets', 'plugins', 'data', 'cache'] as const;

/** Raise it with any change that an earlier release would restore wrongly. */
const FORMAT = 1;

export interface Label {
  format: number;
  /** The store's `user_version`. */
  schema: number;
  createdAt: string;
  /** Where the home was. */
  home: string;
}

export function labelFor(home: string): Label {
  return { format: FORMAT, schema: MIGRATIONS.length, createdAt: new Date().toISOString(), home };
}

export function parseLabel(text: string, file: string): Label {
  const label = tryParseJson(text);
  const { format, schema, createdAt, home } = isJsonObject(label) ? label : {};
  if (typeof format !== 'number') throw notABackup(file);
  if (format > FORMAT || Number(schema) > MIGRATIONS.length) {
    throw new PlugyardError('INCOMPATIBLE', `${file} was made by a later version of Plugyard.`, {
      hint: 'Nothing was restored. Update Plugyard, and try again.',
    });
  }
  if (typeof schema !== 'number' || typeof createdAt !== 'string' || typeof home !== 'string') throw notABackup(file);
  return { format, schema, createdAt, home };
}

export function notABackup(file: string): PlugyardError {
  return new PlugyardError('ARCHIVE_INVALID', `${file} is not a backup of a Plugyard home.`, {
    hint: 'Nothing was restored. Give the file as it was made, without unpacking it.',
  });
}

export function damagedBackup(file: string, cause: string): PlugyardError {
  return new PlugyardError('ARCHIVE_INVALID', `The backup ${file} is damaged: ${cause}.`, {
    hint: 'Nothing was restored. Copy it again, or use another backup.',
  });
}
