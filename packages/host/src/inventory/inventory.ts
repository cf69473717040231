import type { Grant, SettingValues } from '@plugyard/core';
import type { ServerDescription } from '@plugyard/manifest-schema';
import type { ToolPin } from '../instances/instance.js';
import type { Origin } from '../packages/packages.js';

export const INVENTORY_VERSION = 1;

/** What `export` writes and `apply` reads. It holds no secret. */
export interface Inventory {
  /** The version of this format. */
  plugyard: number;
  plugins: ExportedPlugin[];
}

export interface ExportedPlugin {
  id: string;
  version: string;
  hash: string;
  source: Pick<Origin, 'kind' | 'ref'> & { server?: ServerDescription };
  /** The first has the plugin's id. */
  instances: ExportedInstance[];
  /** The package-lock.json or requirements.txt of a pinned launcher. */
  lock?: string;
}

export interface ExportedInstance {
  id: string;
  /** The owner has turned it off. */
  disabled?: boolean;
  /** Only those that the owner has set. */
  settings?: SettingValues;
  /** The names of those that have a value. */
  secrets?: string[];
  /** The hosts of each key that is bound, by its name. */
  bindings?: Record<string, string[]>;
  grants?: Grant[];
  limits?: Record<string, number>;
  /** By the tool's name within the plugin. */
  tools?: Record<string, { on?: boolean; allow?: boolean; timeoutSeconds?: number }>;
  /** The definitions that the owner has accepted, by the same names. */
  pins?: Record<string, ToolPin>;
}
