import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import type { Launcher } from '@plugyard/manifest-schema';
import { noSuchProgram, type PinContext, type PinnedTree, runTool, shebangOf } from './installer-tool.js';

export const NPM_LOCK = 'package-lock.json';

interface LockEntry {
  integrity?: string;
  inBundle?: boolean;
  hasInstallScript?: boolean;
  dependencies?: Record<string, string>;
  bin?: Record<string, string>;
}

type LockedPackages = Record<string, LockEntry>;

/** These outrank the owner's config. They are variables, so that an npm that npm starts obeys them too. */
const CONFIG = {
  ignore_scripts: 'true',
  // npm builds a git dependency by running its scripts.
  allow_git: 'none',
  git: 'git-dependencies-are-refused',
  // The lock then works with any mirror, and names none.
  omit_lockfile_registry_resolved: 'true',
  package_lock: 'true',
  lockfile_version: '3',
  install_strategy: 'hoisted',
  save: 'true',
  save_exact: 'true',
  global: 'false',
  bin_links: 'true',
  audit: 'false',
  fund: 'false',
  update_notifier: 'false',
  loglevel: 'error',
};

/** Installs the launcher's packages, or exactly those of `lock`, and runs none of their scripts. */
export async function pinNpm(launcher: Launcher, context: PinContext): Promise<PinnedTree> {
  const { dir, lock } = context;
  const [wanted = ''] = launcher.packages;
  for (const spec of launcher.packages) if (!isFromRegistry(spec)) throw notHashed(spec);
  const writeProject = (dependencies?: object): Promise<void> =>
    writeFile(join(dir, 'package.json'), JSON.stringify({ name: 'pinned', private: true, dependencies }));

  context.onProgress?.({ message: `Installing ${wanted}` });
  if (lock === undefined) {
    await writeProject();
    await npm(['install', '--prefer-online', '--', ...launcher.packages], launcher, context);
  } else await writeFile(join(dir, NPM_LOCK), lock);
  const { '': project, ...locked } = await readLock(dir);
  for (const [path, { integrity, inBundle }] of Object.entries(locked))
    if (!integrity && !inBundle) throw notHashed(nameAt(path));
  await writeProject(project?.dependencies);
  if (lock !== undefined) await npm(['ci', '--prefer-offline'], launcher, context);
  // It holds the mirror's address, and so would make the same tree differ between machines.
  await rm(join(dir, 'node_modules', '.package-lock.json'), { force: true });

  const names = Object.keys(project?.dependencies ?? {});
  const name = names.find((known) => wanted === known || wanted.startsWith(`${known}@`)) ?? names[0] ?? wanted;
  const program = findProgram(name, launcher.program, locked);
  const shebang = await shebangOf(join(dir, program));
  const { version, description } = JSON.parse(await readFile(join(dir, 'node_modules', name, 'package.json'), 'utf8'));
  return {
    name,
    version: String(version),
    description: typeof description === 'string' ? description : '',
    program,
    interpreter: (shebang ? /\bnode\b/.test(shebang) : /\.[cm]?js$/.test(program)) ? 'node' : undefined,
    binFolder: 'node_modules/.bin',
    scripts: Object.entries(locked).flatMap(([path, { hasInstallScript }]) => (hasInstallScript ? nameAt(path) : [])),
  };
}

async function npm([verb = '', ...args]: string[], launcher: Launcher, context: PinContext): Promise<void> {
  const registries = launcher.options.filter(([flag]) => flag.endsWith('registry')).map((option) => option.join('='));
  const config = Object.entries(CONFIG).map(([key, value]) => [`npm_config_${key}`, value]);
  const env = { ...context.env, ...Object.fromEntries(config) };
  const { isOk, stderr } = await runTool('npm', [verb, '--ignore-scripts', ...registries, ...args], {
    ...context,
    env,
  });
  if (isOk) return;
  if (stderr.includes(CONFIG.git) || stderr.includes('EALLOWGIT'))
    throw notHashed(`A dependency of ${launcher.packages[0]}`);
  const said = stderr
    .replace(/^npm (error|ERR!) ?(A complete log.*)?/gm, '')
    .replace(/\n+/g, '\n')
    .trim();
  const code = /\bEINTEGRITY\b/.test(said)
    ? 'CHECKSUM_MISMATCH'
    : /\b(E404|ETARGET)\b/.test(said)
      ? 'NOT_FOUND'
      : 'DOWNLOAD_FAILED';
  throw new PlugyardError(code, `npm could not install ${launcher.packages[0]}:\n${said}`, {
    hint: "Nothing was installed. Check the package's name and version, and your npm's registry and login.",
  });
}

async function readLock(dir: string): Promise<LockedPackages> {
  try {
    return { ...JSON.parse(await readFile(join(dir, NPM_LOCK), 'utf8')).packages };
  } catch (cause) {
    throw new PlugyardError('INPUT_INVALID', 'The lock is not a package-lock.json.', {
      hint: 'Export it again.',
      cause,
    });
  }
}

/** As npx chooses: the program that was named, or the package's only one, or the one that is named after it. */
function findProgram(name: string, wanted: string | undefined, locked: LockedPackages): string {
  const own = `node_modules/${name}`;
  const programs = locked[own]?.bin ?? {};
  const isOnly = new Set(Object.values(programs)).size === 1;
  const program = wanted ?? (isOnly ? Object.keys(programs)[0] : undefined) ?? posix.basename(name);
  for (const path of [own, ...Object.keys(locked)]) {
    const { bin = {} } = locked[path] ?? {};
    if (Object.hasOwn(bin, program)) return posix.join(path, bin[program] ?? '');
  }
  throw noSuchProgram(name, wanted, Object.keys(programs), 'npx -p');
}

/** A name with any version, or the address of a tarball. */
function isFromRegistry(spec: string): boolean {
  return /^(@[\w.~-]+\/)?\w[\w.~-]*(@(npm:.+|[^/:]*))?$|^https?:\/\/\S+\.(tgz|tar\.gz)$/.test(spec);
}

function nameAt(path: string): string {
  return path.replace(/^.*node_modules\//, '');
}

function notHashed(what: string): PlugyardError {
  return new PlugyardError('SOURCE_INVALID', `${what} is not a package of a registry, so it has no hash to pin.`, {
    hint: 'Use a published version. Or build the server yourself, and add the command that runs it, such as: node PATH',
  });
}
