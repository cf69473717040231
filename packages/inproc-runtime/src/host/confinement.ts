import { realpathSync } from 'node:fs';
import { type FolderAccess, type Launch, PlugyardError, tryOr } from '@plugyard/core';

/** What a thread can reach differs from one Node to the next. The tests establish it for these. */
const THREAD_SAFE_NODE_MAJORS = [20, 24];

/** Where a module will really run when its launch asks for `requested`. */
export function effectiveIsolation(requested: Launch['isolation']): Launch['isolation'] {
  const isKnownNode = THREAD_SAFE_NODE_MAJORS.includes(Number.parseInt(process.versions.node, 10));
  // No thread starts once the host's working directory has been deleted.
  const workingDirectory = tryOr(undefined, () => realpathSync.native('.'));
  return isKnownNode && workingDirectory ? requested : 'process';
}

/** The flags under which Node refuses every other path, and child processes, threads, addons and the inspector. */
export function permissionFlags({ read, write }: FolderAccess): string[] {
  const wildcard = [...read, ...write].find((path) => path.includes('*'));
  if (wildcard) {
    throw new PlugyardError('START_FAILED', `Node would take the * in ${wildcard} to allow other folders too.`, {
      hint: 'Rename that folder.',
    });
  }
  const known = process.allowedNodeEnvironmentFlags;
  return [
    known.has('--permission') ? '--permission' : '--experimental-permission',
    '--disable-warning=ExperimentalWarning',
    // node:sqlite opens any file, whatever the flags say.
    ...(known.has('--no-experimental-sqlite') ? ['--no-experimental-sqlite'] : []),
    // The network is for the jail to restrict.
    ...(known.has('--allow-net') ? ['--allow-net'] : []),
    // Node 20 aborts when it is given a folder twice.
    ...[...new Set([...read, ...write])].map((path) => `--allow-fs-read=${path}`),
    ...[...new Set(write)].map((path) => `--allow-fs-write=${path}`),
  ];
}

/** Each of these can bypass the permission flags, so they are given only in the jail. */
export const FLAGS_IN_A_JAIL = [
  '--allow-child-process',
  '--allow-worker',
  '--allow-addons',
  '--disable-warning=SecurityWarning',
];

/** `NODE_OPTIONS` is left out because it could add permissions. */
export function guestEnvironment(env: Launch['env'], tempDir: string): Launch['env'] {
  const kept = Object.entries(env).filter(([name]) => name.toUpperCase() !== 'NODE_OPTIONS');
  return { ...Object.fromEntries(kept), TMPDIR: tempDir, TMP: tempDir, TEMP: tempDir };
}
