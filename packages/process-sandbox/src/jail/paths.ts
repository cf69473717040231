import { lstatSync, readdirSync, readlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { tryOr } from '@plugyard/core';

export interface Link {
  path: string;
  target: string;
}

/** Where a path really leads, and the links on the way, which the jail needs for that spelling to work in it. */
export interface Trace {
  real: string;
  links: Link[];
}

const MAX_LINKS = 40;

/** Undefined for a path that is relative, leads nowhere or cannot be read. */
export function trace(path: string): Trace | undefined {
  if (!isAbsolute(path)) return undefined;
  const links: Link[] = [];
  const ahead = path.split('/');
  let real = '/';
  try {
    for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
      const next = join(real, name);
      if (next === real) continue;
      const stats = lstatSync(next, { throwIfNoEntry: false });
      if (!stats || links.length > MAX_LINKS) return undefined;
      if (stats.isSymbolicLink()) {
        const target = readlinkSync(next);
        links.push({ path: next, target });
        ahead.unshift(...target.split('/'));
        if (isAbsolute(target)) real = '/';
      } else {
        real = next;
      }
    }
  } catch {
    return undefined;
  }
  return { real, links };
}

export function traceAll(paths: readonly string[]): Trace[] {
  return paths.flatMap((path) => trace(path) ?? []);
}

/** The paths of the entries of `folder` whose names match. A folder that cannot be read has none. */
export function entriesLike(folder: string, pattern: RegExp): string[] {
  const names = tryOr([], () => readdirSync(folder));
  return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
}
