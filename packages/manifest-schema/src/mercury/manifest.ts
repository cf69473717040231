import type { CommandDeclaration, Plugin, SettingField, SettingValue, SettingValues } from '@plugyard/core';

/** What schemas/mercury-plugin.schema.json admits. */
export interface MercuryManifest {
  id: string;
  name: string;
  version: string;
  description: string;
  kind: 'in-process' | 'out-of-process';
  author?: string;
  license?: string;
  homepage?: string;
  engines: { mercury: string; pluginApi?: string };
  platforms?: string[];
  entry?: string;
  server?: ServerCommand & { platforms?: Record<string, ServerCommand> };
  contributes?: {
    tools?: { name: string; description: string; readOnly?: boolean; timeoutMs?: number; screenshots?: boolean }[];
    commands?: CommandDeclaration[];
    channel?: Plugin['channel'];
    renderers?: { language: string }[];
  };
  permissions?: MercuryPermissions;
  settings?: MercurySettings;
  checksums?: Record<string, string>;
}

export interface ServerCommand {
  command: string;
  args?: string[];
}

export interface MercuryPermissions {
  network?: string[];
  secrets?: string[];
  optionalSecrets?: Record<string, string>;
  providers?: Record<string, string | { unlocks: string; when?: When; alternative?: string }>;
  desktop?: boolean;
  askOwner?: boolean;
  useModels?: boolean;
}

export interface MercurySettings {
  version?: number;
  fields?: Record<string, MercuryField>;
  groups?: Record<string, { label: string; description?: string; readyUnless?: string[] }>;
  migrations?: MercuryMigration[];
}

export interface MercuryField {
  type: SettingField['type'];
  label?: string;
  description?: string;
  default?: SettingValue;
  options?: string[];
  optionLabels?: Record<string, string>;
  examples?: string[];
  setup?: boolean;
  required?: boolean;
  format?: 'text' | 'phone';
  secret?: string;
  group?: string;
  when?: When;
  setupWhenMissing?: string;
}

export interface MercuryMigration {
  to: number;
  rename?: Record<string, string>;
  remove?: string[];
  mapValues?: Record<string, SettingValues>;
}

type Match = Record<string, string | boolean | string[]>;
export type When = Match | Match[];
