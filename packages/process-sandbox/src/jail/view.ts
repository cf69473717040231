import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside, type ProcessSpec } from '@plugyard/core';
import { interpreterFiles } from './interpreter.js';
import { arrange, type Mount, mountAt, mountOptions, showsHost } from './mounts.js';
import { networkFiles, shortenRetries } from './network-files.js';
import type { JailConfig } from './options.js';
import { trace, type Trace, traceAll } from './paths.js';
import { desktopFiles, hostNetworkFiles, systemFiles, xAuthority } from './system-files.js';

/** The machine as one jailed process sees it. */
export interface View {
  mounts: Mount[];
  /** The options that make bubblewrap show it. They hold the plugin's variables, so they go through a pipe. */
  options: string[];
}

const OWN_MOUNTS: Mount[] = [
  { kind: 'proc', path: '/proc' },
  { kind: 'dev', path: '/dev' },
  { kind: 'scratch', path: '/dev/shm' },
];

export function planView(config: JailConfig, spec: ProcessSpec, program: string): View {
  const home = trace(spec.env.HOME ?? '');
  const hidden = traceAll(config.hidden ?? []).map(({ real }) => real);
  const { read, write } = accessibleFolders(config, spec);
  const hostHome = config.stateDir && findHostHome(config.stateDir, hidden, home?.real);
  const support = [
    ...systemFiles(config.searchPath),
    ...interpreterFiles(program, spec.env, [...hidden, home?.real ?? '/']),
    ...(config.network === 'host' ? hostNetworkFiles() : []),
    ...(config.desktop ? desktopFiles(spec.env) : []),
  ].filter(({ real }) => !hidden.includes(real) && !(hostHome && isInside(real, hostHome)));
  const showsEtc = [...read, ...write].some(({ real }) => isInside('/etc', real));
  const replaced = config.network === 'host' ? [] : networkFiles(config.stateDir, showsEtc);
  if (config.homeDir && config.network !== 'host') shortenRetries(config.homeDir);

  const wanted: Mount[] = [
    ...OWN_MOUNTS,
    ...mountsOf('write', write),
    ...mountsOf('read', [...read, ...support]),
    ...replaced.map(({ real, source }): Mount => ({ kind: 'read', path: real, source })),
  ];
  const mounts = arrange([
    ...wanted.filter(({ path }) => path !== hostHome),
    { kind: 'scratch', path: '/tmp' },
    ...(config.homeDir ? [] : privateHome(home?.real, hidden, arrange(wanted))),
    ...[...hidden, ...(hostHome ? [hostHome] : [])].map((path): Mount => ({ kind: 'mask', path })),
  ]);

  const cwd = trace(resolve(spec.cwd));
  const links = [...write, ...read, ...support, ...replaced, home, cwd].flatMap((traced) => traced?.links ?? []);
  const variables = Object.entries(environmentOf(config, spec)).flatMap((entry) => ['--setenv', ...entry]);
  const realCwd = cwd?.real ?? '/';
  return { mounts, options: [...mountOptions(mounts, links, realCwd), '--chdir', realCwd, ...variables] };
}

/** The plugin may have created a link in a writable folder, so a folder that is reached through one is left out. */
function accessibleFolders({ access, homeDir }: JailConfig, spec: ProcessSpec): Record<'read' | 'write', Trace[]> {
  if (homeDir) mkdirSync(homeDir, { recursive: true, mode: 0o700 });
  const locate = (paths: readonly string[]): Trace[] => traceAll(paths.map((path) => resolve(path)));
  const write = locate([...access.write, ...(spec.access?.write ?? []), ...(homeDir ? [homeDir] : [])]);
  const read = locate([...access.read, ...(spec.access?.read ?? [])]);
  const isTrusted = ({ links }: Trace): boolean =>
    !links.some((link) => write.some((folder) => isInside(link.path, folder.real)));
  return { read: read.filter(isTrusted), write: write.filter(isTrusted) };
}

/** The host's own home: the innermost hidden folder around `stateDir`. No grant of it and no `#!` line opens it. */
function findHostHome(stateDir: string, hidden: readonly string[], ownerHome: string | undefined): string | undefined {
  const state = trace(resolve(stateDir))?.real;
  const around = hidden.filter((folder) => state && folder !== ownerHome && isInside(state, folder));
  return around.toSorted((a, b) => b.length - a.length)[0] ?? state;
}

/** An empty home, unless `HOME` names a place that is meant to be seen. */
function privateHome(home: string | undefined, hidden: readonly string[], mounts: readonly Mount[]): Mount[] {
  if (!home || home === '/') return [];
  const outer = mountAt(mounts, home);
  return !outer || (showsHost(outer) && hidden.includes(home)) ? [{ kind: 'scratch', path: home }] : [];
}

function environmentOf({ homeDir, desktop }: JailConfig, { env }: ProcessSpec): Record<string, string> {
  if (!homeDir) return env;
  const authority = desktop && xAuthority(env);
  return { ...env, HOME: resolve(homeDir), ...(authority && { XAUTHORITY: authority }) };
}

function mountsOf(kind: Mount['kind'], traces: readonly Trace[]): Mount[] {
  return traces.map(({ real }) => ({ kind, path: real }));
}
