import { dirname } from 'node:path';
import { isInside } from '@plugyard/core';
import type { Link } from './paths.js';

/**
 * `read` and `write` show the host's path. `scratch` is an empty, private folder in memory, and `mask` an empty,
 * read-only one. `proc` and `dev` are the jail's own.
 */
export interface Mount {
  kind: 'read' | 'write' | 'scratch' | 'mask' | 'proc' | 'dev';
  path: string;
  /** A file to show in place of the host's. */
  source?: string;
}

/** Puts parents first and drops what changes nothing. Of two mounts at one path, the earlier wins. */
export function arrange(wanted: readonly Mount[]): Mount[] {
  const mounts: Mount[] = [];
  for (const mount of wanted.toSorted((a, b) => a.path.length - b.path.length)) {
    const outer = mountAt(mounts, mount.path);
    if (outer?.path === mount.path || isRedundant(mount, outer)) continue;
    if (outer?.kind === 'write') mounts.push(...pinsBetween(outer.path, mount.path));
    mounts.push(mount);
  }
  return mounts;
}

/** The innermost of the arranged `mounts` that holds `path`. */
export function mountAt(mounts: readonly Mount[], path: string): Mount | undefined {
  return mounts.findLast((mount) => isInside(path, mount.path));
}

export function showsHost(mount: Mount | undefined): mount is Mount & { kind: 'read' | 'write' } {
  return mount?.kind === 'read' || mount?.kind === 'write';
}

/** bubblewrap's options for the arranged `mounts`, and for those `links` that the mounts do not already show. */
export function mountOptions(mounts: readonly Mount[], links: readonly Link[], cwd: string): string[] {
  const missingLinks = new Map(
    links.filter(({ path }) => isBlank(mountAt(mounts, path))).map(({ path, target }) => [path, target]),
  );
  // These are tmpfs folders too, so they are made read-only after everything is mounted in them.
  const sealed = mounts.filter(({ kind }) => kind === 'mask' || kind === 'dev').map(({ path }) => path);
  if (!mountAt(mounts, '/')) sealed.push('/');
  // The kernel's settings belong to root, who needs no capability to change them.
  if (process.getuid?.() === 0) sealed.push('/proc');
  return [
    ...mounts.flatMap(optionsFor),
    ...[...missingLinks].flatMap(([path, target]) => ['--symlink', target, path]),
    ...(isBlank(mountAt(mounts, cwd)) ? ['--dir', cwd] : []),
    ...sealed.flatMap((path) => ['--remount-ro', path]),
  ];
}

function isBlank(mount: Mount | undefined): boolean {
  return !mount || mount.kind === 'scratch' || mount.kind === 'mask';
}

function isRedundant({ kind, source }: Mount, outer: Mount | undefined): boolean {
  if (kind === 'mask') return !showsHost(outer);
  if (kind === 'read') return showsHost(outer) && !source;
  return kind === 'write' && outer?.kind === 'write';
}

/** A mount point cannot be renamed. Without these, a plugin could move a masked folder away from its next mask. */
function pinsBetween(outer: string, inner: string): Mount[] {
  const parent = dirname(inner);
  return parent === outer ? [] : [...pinsBetween(outer, parent), { kind: 'write', path: parent }];
}

function optionsFor({ kind, path, source }: Mount): string[] {
  if (source) return ['--ro-bind', source, path];
  // A system file may have been uninstalled since it was listed.
  if (kind === 'read') return ['--ro-bind-try', path, path];
  if (kind === 'write') return ['--bind', path, path];
  return [kind === 'proc' || kind === 'dev' ? `--${kind}` : '--tmpfs', path];
}
