import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { type Grant, isInside, PlugyardError, truncate } from '@plugyard/core';
import { formatHost, isLoopback, isPrivateHost, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { Environment, Home } from '../store/home.js';
import type { Instance } from './instance.js';
import { checkFitsWorkers } from './placement.js';

export interface GrantRequest {
  /** `HOST` or `HOST:PORT`. A private address may be granted, and a loopback one with its port. */
  hosts?: string[];
  /** Names that may be reached at public addresses only. `*` is every public host. */
  publicHosts?: string[];
  /** Files or folders, each absolute or starting with `~`. */
  read?: string[];
  write?: string[];
  /** The host's own network, unfiltered: for UDP, or to be reached from another device. */
  hostNetwork?: boolean;
  /** An MCP server may have the caller's model answer it, which spends the owner's money. */
  sampling?: boolean;
}

export interface HeldGrant extends Grant {
  limit?: string;
}

interface Deps {
  database: Database;
  home: Home;
  env: Environment;
}

export function readGrants(rowsOf: InstanceRows): Grant[] {
  return rowsOf<Grant>('SELECT * FROM grants ORDER BY kind, target').map(({ kind, target }) => ({ kind, target }));
}

/** All or nothing. A grant that cannot work is refused. `isUnjailed`: no jail filters the plugin's own sockets. */
export function addGrants(
  { database, home, env }: Deps,
  instance: Instance,
  request: GrantRequest,
  { isUnjailed = false } = {},
): void {
  const grants = requireGrants(request, env);
  for (const grant of grants) checkGrant(grant, home, isUnjailed && instance.package.traits.inProcess === true);
  if (instance.remote) checkFitsWorkers({ ...instance, grants });
  saveGrants(database, instance.id, grants);
}

export function checkGrant({ kind, target }: Grant, home: Home, hasOnlyContextFetch = false): void {
  if (kind === 'read' || kind === 'write') checkPath(target, home.root);
  if (kind === 'host') checkHost(target, hasOnlyContextFetch);
  if (kind === 'public-host' && isPrivateHost(target)) {
    throw new PlugyardError('INPUT_INVALID', `${target} is not a public host.`, {
      hint: 'Grant it as a host, with its port.',
    });
  }
}

export function saveGrants(database: Database, instance: string, grants: Grant[]): void {
  database.commit(() => {
    for (const { kind, target } of grants)
      database.run('INSERT OR IGNORE INTO grants VALUES (?, ?, ?)', instance, kind, target);
  });
}

/** All or nothing, and an error for what was never granted: a typo must not leave the owner believing it is revoked. */
export function revokeGrants({ database, env }: Deps, instance: Instance, request: GrantRequest): void {
  database.commit(() => {
    for (const { kind, target } of requireGrants(request, env)) {
      const sql = 'DELETE FROM grants WHERE instance = ? AND kind = ? AND target = ?';
      if (database.run(sql, instance.id, kind, target).changes > 0) continue;
      const held = instance.grants.map(describeGrant).join(', ');
      throw new PlugyardError('NOT_FOUND', `${instance.id} has no grant ${describeGrant({ kind, target })}.`, {
        hint: `Nothing was revoked. ${held ? `It has: ${held}.` : 'It has no grants.'}`,
      });
    }
  });
}

export function toGrants(
  { hosts = [], publicHosts = [], read = [], write = [], hostNetwork, sampling }: GrantRequest,
  env: Environment,
): Grant[] {
  return [
    ...hosts.map((host): Grant => ({ kind: 'host', target: formatHost(parseHostGrant(host)) })),
    ...publicHosts.map(
      (host): Grant => ({ kind: 'public-host', target: host === '*' ? host : parseHostGrant(host).host }),
    ),
    ...read.map((path): Grant => ({ kind: 'read', target: realPathOf(path, env) })),
    ...write.map((path): Grant => ({ kind: 'write', target: realPathOf(path, env) })),
    ...(hostNetwork ? [{ kind: 'host-network', target: '' } as const] : []),
    ...(sampling ? [{ kind: 'sampling', target: '' } as const] : []),
  ];
}

function requireGrants(request: GrantRequest, env: Environment): Grant[] {
  const grants = toGrants(request, env);
  if (grants.length > 0) return grants;
  throw new PlugyardError('INPUT_INVALID', 'No host or path was named.', {
    hint: "Name a host, a file or folder to read or write, or the host's network.",
  });
}

/** A path that has gone can still be revoked. The host's working directory means nothing to a caller, so none is relative. */
function realPathOf(typed: string, { HOME = homedir() }: Environment): string {
  const path = typed.replace(/^~(?=$|[/\\])/, () => HOME);
  if (!isAbsolute(path) || path.includes('\0')) {
    throw new PlugyardError('INPUT_INVALID', `${JSON.stringify(truncate(typed, 200))} is not an absolute path.`, {
      hint: 'Give the whole path of a file or folder, or start it with ~/.',
    });
  }
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

function checkPath(path: string, plugyardHome: string): void {
  if (!existsSync(path)) {
    throw new PlugyardError('NOT_FOUND', `${path} does not exist.`, {
      hint: 'Make it first, or grant the folder that will hold it.',
    });
  }
  const stats = statSync(path);
  if (!stats.isFile() && !stats.isDirectory()) {
    throw new PlugyardError('INPUT_INVALID', `${path} is neither a file nor a folder.`, {
      hint: 'A device, a pipe or a socket cannot be granted.',
    });
  }
  if (isInside(path, plugyardHome) || isInside(plugyardHome, path)) {
    const message = `${path} overlaps Plugyard's home, which holds the key and every plugin's data.`;
    throw new PlugyardError('NOT_ALLOWED', message, { hint: 'Grant a narrower folder, or a single file.' });
  }
}

function checkHost(target: string, hasOnlyContextFetch: boolean): void {
  const { host, port } = parseHostGrant(target);
  if (hasOnlyContextFetch && isPrivateHost(host)) {
    throw new PlugyardError('NOT_ALLOWED', `${host} is a private or local address, which ctx.fetch never reaches.`, {
      hint: 'Nothing was granted. Outside the jail, the sockets that a module opens itself need no grant.',
    });
  }
  if (port === undefined && isLoopback(host)) {
    throw new PlugyardError('INPUT_INVALID', `${host} needs a port: a jail has a loopback of its own.`, {
      hint: `Name the port that the server listens on, as in ${formatHost({ host, port: 8080 })}.`,
    });
  }
}

/** An instance's grants, each with what it does not cover where the owner might expect it to. */
export function heldGrants({ grants, package: { traits } }: Instance): HeldGrant[] {
  return grants.map(({ kind, target }) =>
    traits.inProcess && kind === 'host' && isPrivateHost(parseHostGrant(target).host)
      ? { kind, target, limit: 'For its own sockets only: ctx.fetch never reaches a private address.' }
      : { kind, target },
  );
}

function describeGrant({ kind, target }: Grant): string {
  return `${kind} ${target}`.trim();
}
