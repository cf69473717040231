import { existsSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isInside, lazy, tryOr } from '@plugyard/core';
import { entriesLike } from './paths.js';

const PROGRAM_PARTS = /^(bin|include|lib|lib64|libexec|share)$/;

/**
 * The programs that are installed in `/opt`. That folder also holds deployed services with their keys, so it is never
 * shown whole. Of a package with a `bin` folder, only the usual folders of a program are. A package of another
 * layout, such as Chrome or TeX Live, is shown if the PATH or a link on it leads there.
 */
export function optPrograms(searchPath: string, opt = '/opt'): string[] {
  const packages = entriesLike(opt, /^[^.]/);
  const folders = searchPath.split(':').filter((folder) => folder.startsWith('/'));
  const inUse = lazy(() => {
    const distinct = new Set(
      [...folders, '/etc/alternatives'].flatMap((folder) => tryOr([], () => [realpathSync.native(folder)])),
    );
    const linked = [...distinct].flatMap((folder) => linkTargetsIn(folder, basename(opt))).map(dirname);
    return [...new Set([...folders, ...linked])].filter((folder) => isInside(folder, opt));
  });
  return packages.flatMap((root) => {
    if (existsSync(join(root, 'bin'))) return entriesLike(root, PROGRAM_PARTS);
    const used = inUse().filter((folder) => isInside(folder, root));
    // As in /opt/service/venv/bin, where the rest of the service is no part of the program.
    return used.flatMap((folder) =>
      relative(root, folder).endsWith('/bin') ? entriesLike(dirname(folder), PROGRAM_PARTS) : root,
    );
  });
}

/** A PATH has a thousand links, so only those that mention `word` are resolved. */
function linkTargetsIn(folder: string, word: string): string[] {
  return tryOr([], () =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => readlinkSync(`${folder}/${name}`))
      .filter((target) => folder.includes(word) || target.includes(word))
      .map((target) => resolve(folder, target)),
  );
}
