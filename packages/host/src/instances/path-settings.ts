import { existsSync } from 'node:fs';
import {
  type Grant,
  PlugyardError,
  type SettingField,
  type SettingValue,
  shellWord,
  splitWords,
  toErrorInfo,
} from '@plugyard/core';
import type { Database } from '../store/database.js';
import type { Environment, Home } from '../store/home.js';
import { checkGrant, saveGrants, toGrants } from './grants.js';
import type { Instance } from './instance.js';
import { checkFitsWorkers } from './placement.js';

/** A folder or file setting as it is saved: with whole paths, each of which can be granted. Any other value is unchanged. */
export function refinePath(
  { home, env }: { home: Home; env: Environment },
  instance: Instance,
  field: SettingField,
  value: SettingValue,
): SettingValue {
  if (!isPath(field)) return value;
  const text = String(value).trim();
  try {
    const resolve = (paths: string[]): Grant[] => toGrants({ write: paths }, env);
    const isOnePath = !field.multiple || (!/^['"]/.test(text) && existsSync(resolve([text])[0]?.target ?? ''));
    const grants = resolve(isOnePath ? [text] : splitWords(text));
    for (const grant of grants) checkGrant(grant, home);
    if (instance.remote) checkFitsWorkers({ ...instance, grants });
    return grants.map(({ target }) => (field.multiple ? shellWord(target) : target)).join(' ');
  } catch (error) {
    const { message, hint } = toErrorInfo(error);
    throw new PlugyardError('SETTING_INVALID', `${field.key}: ${message}`, { hint });
  }
}

/** Moves the grants that go with a folder or file setting from its saved value to `value`. */
export function movePathGrants(
  database: Database,
  instance: Instance,
  key: string,
  value: SettingValue | undefined,
): void {
  if (!instance.plugin.settings.fields.some((field) => field.key === key && isPath(field))) return;
  const grantsFor = (values: Record<string, SettingValue | undefined>): Grant[] =>
    instance.plugin.settings.fields.filter(isPath).flatMap((field) => {
      const saved = values[field.key]?.toString();
      const paths = saved === undefined ? [] : field.multiple ? splitWords(saved) : [saved];
      return paths.map((target) => ({ kind: field.format === 'folder' ? 'write' : 'read', target }));
    });
  for (const { kind, target } of grantsFor({ [key]: instance.saved[key] }))
    database.run('DELETE FROM grants WHERE instance = ? AND kind = ? AND target = ?', instance.id, kind, target);
  saveGrants(database, instance.id, grantsFor({ ...instance.saved, [key]: value }));
}

function isPath({ format }: SettingField): boolean {
  return format === 'folder' || format === 'file';
}
