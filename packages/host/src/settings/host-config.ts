import { PlugyardError, type SettingsSpec, type SettingValue, type SettingValues } from '@plugyard/core';
import { findField, parseValue, resolveValues } from '@plugyard/settings-migrate';
import type { Preferences } from '../store/preferences.js';
import { LIMIT_FIELDS, parseLimit, PLAIN_FIELD } from './limits.js';

/** The settings of the whole home, apart from its limits, which an instance can override. */
export type HostConfig = {
  allowFakeIp: boolean;
  jailModules: boolean;
  model?: string;
  transcriptionModel?: string;
  timeZone?: string;
};

export const HOST_CONFIG: SettingsSpec = {
  version: 1,
  groups: [],
  migrations: [],
  requiredToRun: false,
  fields: [
    {
      ...PLAIN_FIELD,
      key: 'allowFakeIp',
      label: 'Allow fake-IP addresses',
      type: 'boolean',
      default: false,
      description: 'Let allowed names resolve into 198.18.0.0/15, as they do under a fake-IP VPN.',
    },
    {
      ...PLAIN_FIELD,
      key: 'jailModules',
      label: 'Jail in-process plugins',
      type: 'boolean',
      default: true,
      description:
        'Run in-process plugins from a folder in the jail. Otherwise they get a thread, which is lighter and does not contain them.',
    },
    ...LIMIT_FIELDS,
    {
      ...PLAIN_FIELD,
      key: 'model',
      label: 'Chat model',
      type: 'string',
      description: "The model that answers in chat, in place of the provider's default. PLUGYARD_MODEL outranks it.",
    },
    {
      ...PLAIN_FIELD,
      key: 'transcriptionModel',
      label: 'Transcription model',
      type: 'string',
      description:
        "The model that transcribes voice notes, in place of the provider's default. A channel's setting of this name outranks it.",
    },
    {
      ...PLAIN_FIELD,
      key: 'timeZone',
      label: 'Time zone',
      type: 'string',
      description: "The owner's time zone, such as Europe/Oslo, for call-backs and the agent. Default: this machine's.",
    },
  ],
};

export function readHostConfig(preferences: Preferences): HostConfig {
  return resolveValues(HOST_CONFIG, savedHostConfig(preferences)) as HostConfig;
}

export function savedHostConfig(preferences: Preferences): SettingValues {
  return preferences.get<SettingValues>('config') ?? {};
}

/** Empty input goes back to the default. Run it in a transaction. */
export function writeHostConfig(preferences: Preferences, key: string, input: SettingValue): void {
  const field = findField(HOST_CONFIG, key);
  const value = LIMIT_FIELDS.includes(field) ? parseLimit(field, input) : parseValue(field, input);
  if (field.key === 'timeZone' && value !== undefined) checkTimeZone(String(value));
  preferences.set('config', { ...savedHostConfig(preferences), [field.key]: value });
}

function checkTimeZone(timeZone: string): void {
  try {
    Intl.DateTimeFormat('en', { timeZone });
  } catch {
    throw new PlugyardError('SETTING_INVALID', `There is no time zone "${timeZone}".`, {
      hint: 'Name it by region and city, such as America/Los_Angeles.',
    });
  }
}
