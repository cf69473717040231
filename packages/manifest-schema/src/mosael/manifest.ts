import type { Effects, JsonObject, SettingValue, PackageRegistry } from '@plugyard/core';

/** A string, or a map from language tag to string. */
export type Text = string | Record<string, string>;

/** Picks the reader's language. Absent or blank text is `undefined`. */
export type Translate = (text: unknown) => string | undefined;

/** What schemas/mosael.plugin.schema.json admits. */
export interface MosaelManifest {
  id: string;
  name: Text;
  version: string;
  summary?: Text;
  description?: Text;
  author?: string | { name?: Text };
  license?: string;
  homepage?: string;
  default_locale?: string;
  runtime?: MosaelRuntime;
  permissions?: string[];
  instance?: { config?: MosaelField[]; credentials?: MosaelField[]; name_template?: Text; oauth?: MosaelOAuth };
  tools?: MosaelTools;
  skills?: { description?: Text }[];
  toolsets?: { description?: Text }[];
  provides?: string[];
  package_sources?: PackageRegistry[];
  services?: unknown;
}

export interface MosaelRuntime {
  kind?: string;
  entry?: string;
  transport?: string;
  command?: string;
  args?: (string | number)[];
  url?: string;
  headers?: Record<string, string>;
}

export interface MosaelOAuth {
  authorize_url?: string;
  token_url?: string;
  client_id_field?: string;
  client_secret_field?: string;
  scope?: string;
  redirect_uri?: string;
  stores?: Record<string, string>;
}

export interface MosaelField {
  key?: string;
  label?: Text;
  help?: Text;
  required?: boolean;
  type?: string;
  options?: (SettingValue | { value: SettingValue; label?: Text })[];
  default?: SettingValue;
  secret?: boolean;
  when?: Record<string, string | boolean | string[]>;
}

export interface MosaelTools {
  expose?: string;
  recommended?: string[];
  default_effects?: Effects;
  declare?: DeclaredTool[];
  overrides?: Record<string, ToolOverride>;
}

interface ToolTraits {
  label?: Text;
  description?: Text;
  read_only?: boolean;
  effects?: Effects;
  node?: { label?: Text; outputs?: string[] };
}

export interface DeclaredTool extends ToolTraits {
  name?: string;
  title?: Text;
  input_schema?: JsonObject;
  timeout_seconds?: unknown;
  stream?: boolean;
  provides?: string[];
}

export interface ToolOverride extends ToolTraits {
  internal?: boolean;
}
