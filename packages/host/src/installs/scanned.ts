import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { FileIssue } from '@plugyard/core';
import type { PluginSummary } from '../instances/describe.js';
import type { Parts } from '../parts.js';
import type { InstallPreview } from './preview.js';
import type { ScanEntry } from './scan.js';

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

/** What the last Scan found that is still there and has not been installed since. */
export function scannedFolders({ context, registry }: Parts): (PluginSummary | BrokenFolder)[] {
  return lastScan({ context }).flatMap((entry): (PluginSummary | BrokenFolder)[] => {
    if (entry.status === 'broken') {
      const { message, issues } = entry.error;
      return [{ id: basename(entry.dir), status: 'broken', detail: message, ...(issues && { issues }) }];
    }
    const { id } = entry.plugin;
    if (registry.plugin(id)) return [];
    const origin = { kind: 'folder', ref: entry.dir, verified: false } as const;
    return [{ ...entry.plugin, plugin: id, status: 'awaiting-consent', detail: 'Enable it to install it.', origin }];
  });
}

/** The installed plugins that a scanned folder would replace, once the owner agrees. */
export function replacementsAwaitingConsent(parts: Parts): string[] {
  return lastScan(parts).flatMap((entry) =>
    entry.status === 'awaiting-consent' && parts.registry.plugin(entry.plugin.id) ? entry.plugin.id : [],
  );
}

/** The scanned folder that `enable` would install under this id. A plugin that is turned off is only turned on. */
export function folderAwaitingConsent(parts: Parts, id: string): ScannedPlugin | undefined {
  const instance = parts.registry.find(id);
  if (instance?.disabled) return undefined;
  const isAwaiting = (entry: ScanEntry): entry is ScannedPlugin =>
    entry.status !== 'broken' &&
    entry.plugin.id.toLowerCase() === id.toLowerCase() &&
    (!instance || entry.status === 'awaiting-consent');
  return lastScan(parts).find(isAwaiting);
}

/** Enabling a folder consents to what Scan showed of it, and not to whatever it has come to ask for since. */
export function isAsScanned({ plugin, permissions }: InstallPreview, scanned: ScannedPlugin): boolean {
  return (
    plugin.id === scanned.plugin.id &&
    permissions.every(({ key }) => scanned.permissions.some((shown) => shown.key === key))
  );
}

/** After an install, whose preview was the consent. */
export function settleScanned({ context }: Parts, id: string): void {
  const entries = lastScan({ context });
  const settled = entries.map(
    (entry): ScanEntry =>
      entry.status === 'awaiting-consent' && entry.plugin.id === id ? { ...entry, status: 'installed' } : entry,
  );
  if (entries.length > 0) context.preferences.set('cache:scan', settled);
}

function lastScan({ context }: Pick<Parts, 'context'>): ScanEntry[] {
  return (context.preferences.get<ScanEntry[]>('cache:scan') ?? []).filter(({ dir }) => existsSync(dir));
}
