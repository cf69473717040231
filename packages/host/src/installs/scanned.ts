import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { ErrorInfo, FileIssue } from '@plugyard/core';
import type { Registry } from '../instances/registry.js';
import type { Preferences } from '../store/preferences.js';
import type { PluginIdentity, PluginSummary } from '../views/describe.js';
import type { PermissionLine } from '../views/permission-lines.js';
import type { InstallPreview } from './preview.js';

/** One that awaits consent is new, or has changed so that it could do more. `enable` installs it. */
export type ScanEntry = { dir: string } & (
  | { status: 'installed' | 'updated' | 'awaiting-consent'; plugin: PluginIdentity; permissions: PermissionLine[] }
  | { status: 'broken'; error: ErrorInfo }
);

type ScannedPlugin = Exclude<ScanEntry, { status: 'broken' }>;

/** A folder in the plugins folder that could not be read as a plugin. */
export interface BrokenFolder {
  /** The folder's name. */
  id: string;
  status: 'broken';
  detail: string;
  /** The single problems of its manifest. */
  issues?: FileIssue[];
}

/** What the last Scan found in the plugins folder. */
export class ScannedFolders {
  readonly #preferences: Preferences;
  readonly #registry: Registry;

  constructor({ preferences, registry }: { preferences: Preferences; registry: Registry }) {
    this.#preferences = preferences;
    this.#registry = registry;
  }

  save(entries: ScanEntry[]): void {
    this.#preferences.set('cache:scan', entries);
  }

  /** Those that are still there and have not been installed since. */
  list(): (PluginSummary | BrokenFolder)[] {
    return this.#entries().flatMap((entry): (PluginSummary | BrokenFolder)[] => {
      if (entry.status === 'broken') {
        const { message, issues } = entry.error;
        return [{ id: basename(entry.dir), status: 'broken', detail: message, ...(issues && { issues }) }];
      }
      const { id } = entry.plugin;
      if (this.#registry.plugin(id)) return [];
      const origin = { kind: 'folder', ref: entry.dir, verified: false } as const;
      return [{ ...entry.plugin, plugin: id, status: 'awaiting-consent', detail: 'Enable it to install it.', origin }];
    });
  }

  /** The installed plugins that a scanned folder would replace, once the owner agrees. */
  replaceable(): string[] {
    return this.#entries().flatMap((entry) =>
      entry.status === 'awaiting-consent' && this.#registry.plugin(entry.plugin.id) ? entry.plugin.id : [],
    );
  }

  /** The folder that `enable` would install under this id. A plugin that is turned off is only turned on. */
  awaitingConsent(id: string): ScannedPlugin | undefined {
    const instance = this.#registry.find(id);
    if (instance?.disabled) return undefined;
    return this.#entries().find(
      (entry): entry is ScannedPlugin =>
        entry.status !== 'broken' &&
        entry.plugin.id.toLowerCase() === id.toLowerCase() &&
        (!instance || entry.status === 'awaiting-consent'),
    );
  }

  markInstalled(id: string): void {
    const entries = this.#entries().map(
      (entry): ScanEntry =>
        entry.status === 'awaiting-consent' && entry.plugin.id === id ? { ...entry, status: 'installed' } : entry,
    );
    if (entries.length > 0) this.save(entries);
  }

  #entries(): ScanEntry[] {
    return (this.#preferences.get<ScanEntry[]>('cache:scan') ?? []).filter(({ dir }) => existsSync(dir));
  }
}

/** Enabling a folder consents to what Scan showed of it, and not to whatever it has come to ask for since. */
export function isAsScanned({ plugin, permissions }: InstallPreview, scanned: ScannedPlugin): boolean {
  return (
    plugin.id === scanned.plugin.id &&
    permissions.every(({ key }) => scanned.permissions.some((shown) => shown.key === key))
  );
}
