export type SettingValue = string | number | boolean;
export type SettingValues = Record<string, SettingValue>;

/** Holds when any one entry does; an entry holds when each of its settings, as text, is among the listed values. */
export type Condition = Record<string, string[]>[];

export interface SettingsSpec {
  version: number;
  /** In the manifest's order. */
  fields: SettingField[];
  groups: SettingGroup[];
  migrations: MigrationStep[];
  /** Whether a required field with no value keeps the plugin from running. */
  requiredToRun: boolean;
}

export interface SettingField {
  key: string;
  type: 'string' | 'number' | 'boolean' | 'enum' | 'secret';
  label?: string;
  description: string;
  default?: SettingValue;
  /** An enum's choices. A boolean has `true` and `false` here when the manifest labels them. */
  options: { value: string; label?: string }[];
  examples: string[];
  setup: boolean;
  required: boolean;
  /** The plugin is granted the `folder` or `file` that the owner names, for as long as the setting has it. */
  format?: 'phone' | 'json' | 'folder' | 'file';
  /** It holds several values, written as on a command line. */
  multiple?: boolean;
  /** For a number. */
  range?: { min?: number; max?: number };
  when?: Condition;
  group?: string;
  /** A requirement key, such as `provider:openai` or `secret:NAME`. */
  setupWhenMissing?: string;
  /** The variable that carries the value. Every secret has one, and is stored under that name. */
  variable?: string;
  /** False for a secret that is stored sealed but may appear in results and logs, such as a user name. */
  masked?: boolean;
}

export interface SettingGroup {
  id: string;
  label: string;
  description?: string;
  /** Requirement keys that mark the group as needing setup while they are missing. */
  readyUnless: string[];
}

export interface MigrationStep {
  to: number;
  rename: Record<string, string>;
  remove: string[];
  mapValues: Record<string, SettingValues>;
}
