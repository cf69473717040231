import type { MigrationStep, Permissions, SettingField, SettingsSpec } from '@plugyard/core';
import type { SettingsContext } from '@plugyard/settings-migrate';

export function field(key: string, type: SettingField['type'], rest: Partial<SettingField> = {}): SettingField {
  return { key, type, description: '', options: [], examples: [], setup: false, required: false, ...rest };
}

export function oneOf(key: string, values: string[], rest: Partial<SettingField> = {}) {
  return field(key, 'enum', { options: values.map((value) => ({ value })), ...rest });
}

export function step(to: number, rest: Partial<MigrationStep>): MigrationStep {
  return { to, rename: {}, remove: [], mapValues: {}, ...rest };
}

export function spec(fields: SettingField[], rest: Partial<SettingsSpec> = {}): SettingsSpec {
  return { version: 1, fields, groups: [], migrations: [], requiredToRun: false, ...rest };
}

export function contextOf(settings: SettingsSpec, asked: Partial<Permissions> = {}): SettingsContext {
  const permissions = {
    network: { hosts: [] },
    secrets: [],
    optionalSecrets: {},
    providers: [],
    desktop: false,
    askOwner: false,
    useModels: false,
    labels: [],
    ...asked,
  };
  return { plugin: { name: 'Demo', settings, permissions }, saved: {}, secrets: [], providers: [] };
}

export function errorOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return JSON.parse(JSON.stringify(error));
  }
  throw new Error('Nothing was thrown.');
}
