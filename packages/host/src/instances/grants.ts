import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Grant, isInside, PlugyardError } from '@plugyard/core';
import { formatHost, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { Database } from '../store/database.js';
import type { Home } from '../store/home.js';
import type { Instance } from './instance.js';
import { checkCanLeave } from './placement.js';

export interface GrantRequest {
  /** `HOST` or `HOST:PORT`. Private and loopback addresses may be granted. */
  hosts?: string[];
  /** Folders. */
  read?: string[];
  write?: string[];
  /** The host's own network, unfiltered: for UDP, or to be reached from another device. */
  hostNetwork?: boolean;
}

export function readGrants(database: Database, instance: string): Grant[] {
  const rows = database.all<Grant>('SELECT kind, target FROM grants WHERE instance = ?', instance);
  return rows.map(({ kind, target }) => ({ kind, target }));
}

export function addGrants(
  { database, home }: { database: Database; home: Home },
  instance: Instance,
  request: GrantRequest,
): void {
  const grants = toGrants(request);
  for (const { kind, target } of grants) if (kind === 'read' || kind === 'write') checkFolder(target, home.root);
  if (instance.remote) checkCanLeave({ ...instance, grants });
  database.commit(() => {
    for (const { kind, target } of grants)
      database.run('INSERT OR IGNORE INTO grants VALUES (?, ?, ?)', instance.id, kind, target);
  });
}

/** All or nothing, and an error for what was never granted: a typo must not leave the owner believing it is revoked. */
export function revokeGrants({ database }: { database: Database }, instance: Instance, request: GrantRequest): void {
  database.commit(() => {
    for (const { kind, target } of toGrants(request)) {
      const sql = 'DELETE FROM grants WHERE instance = ? AND kind = ? AND target = ?';
      if (database.run(sql, instance.id, kind, target).changes > 0) continue;
      const held = instance.grants.map(describeGrant).join(', ');
      throw new PlugyardError('NOT_FOUND', `${instance.id} has no grant ${describeGrant({ kind, target })}.`, {
        hint: `Nothing was revoked. ${held ? `It has: ${held}.` : 'It has no grants.'}`,
      });
    }
  });
}

function toGrants({ hosts = [], read = [], write = [], hostNetwork }: GrantRequest): Grant[] {
  const grants: Grant[] = [
    ...hosts.map((host): Grant => ({ kind: 'host', target: formatHost(parseHostGrant(host)) })),
    ...read.map((dir): Grant => ({ kind: 'read', target: realPathOf(dir) })),
    ...write.map((dir): Grant => ({ kind: 'write', target: realPathOf(dir) })),
    ...(hostNetwork ? [{ kind: 'host-network', target: '' } as const] : []),
  ];
  if (grants.length > 0) return grants;
  throw new PlugyardError('INPUT_INVALID', 'No host or folder was named.', {
    hint: "Name a host, a folder to read or write, or the host's network.",
  });
}

/** A folder that has gone can still be revoked. */
function realPathOf(dir: string): string {
  return statSync(dir, { throwIfNoEntry: false }) ? realpathSync(dir) : resolve(dir);
}

function checkFolder(dir: string, plugyardHome: string): void {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PlugyardError('NOT_FOUND', `${dir} is not a folder.`, {
      hint: 'Make it first, or give the folder that holds the file.',
    });
  }
  if (isInside(dir, plugyardHome) || isInside(plugyardHome, dir)) {
    throw new PlugyardError(
      'NOT_ALLOWED',
      `${dir} overlaps Plugyard's home, which holds the key and every plugin's data.`,
      {
        hint: 'Grant a narrower folder.',
      },
    );
  }
}

function describeGrant({ kind, target }: Grant): string {
  return `${kind} ${target}`.trim();
}
