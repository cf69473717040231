import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import type { Launcher } from '@plugyard/manifest-schema';
import { noSuchProgram, type PinContext, type PinnedTree, runTool, shebangOf } from './installer-tool.js';

export const PYTHON_LOCK = 'requirements.txt';

const IS_WINDOWS = process.platform === 'win32';
export const BIN_FOLDER = IS_WINDOWS ? 'venv/Scripts' : 'venv/bin';

/** The environment's interpreter, from the folder of the tree. */
export const PYTHON = `${BIN_FOLDER}/python${IS_WINDOWS ? '.exe' : ''}`;

/** Building a source distribution would run its code, outside the jail and before consent. */
const WHEELS_ONLY = ['--only-binary', ':all:'];
const INDEX_OPTIONS = /^(-[if]|--((default-|extra-)?index(-url|-strategy)?|find-links|prerelease|exclude-newer))$/;

export interface Requirements {
  /** The lines of a requirements.txt. */
  requirements: string[];
  /** A version or a path, as uv's `--python` takes it. */
  python?: string;
  /** `NAME==VERSION` lines that win wherever they fit. */
  preferred?: string[];
  /** Asks the index even if uv's cache is recent. */
  refresh?: boolean;
  /** Options of uv that choose the index. */
  indexOptions?: string[];
}

/**
 * Makes a movable virtual environment in `context.dir`, with `PYTHON` as its interpreter and every package checked
 * against the hashes in `PYTHON_LOCK`. It runs none of the packages' code.
 */
export async function installRequirements(wanted: Requirements, context: PinContext): Promise<void> {
  const { lock } = context;
  const { requirements, python, preferred = [], refresh, indexOptions = [] } = wanted;
  const first = requirements[0]?.replace(/\s+--hash.*/, '') ?? 'the requirements';
  const uv = (...args: string[]): Promise<void> => runUv(args, first, context);
  const pip = (...args: string[]): Promise<void> =>
    uv('pip', ...args, '--python', PYTHON, ...WHEELS_ONLY, ...indexOptions);
  // uv builds what comes from a repository or a folder, whatever it is told about binaries.
  const unhashed = [...requirements, ...(lock?.split('\n') ?? [])].find((line) =>
    /^\s*(-e|--editable|[./~])|\b(git\+|file:)/.test(line),
  );
  if (unhashed !== undefined) {
    throw new PlugyardError('SOURCE_INVALID', `${unhashed} is not a package of an index, so it has no hash to pin.`, {
      hint: 'Use a published version. Or install the server yourself, and add the program that runs it.',
    });
  }

  context.onProgress?.({ message: `Resolving ${first}` });
  await uv('venv', '--relocatable', '--no-project', ...(python ? ['--python', python] : []), 'venv');
  await writeFile(join(context.dir, 'requirements.in'), requirements.join('\n'));
  // uv keeps the versions that its output file already has.
  await writeFile(join(context.dir, PYTHON_LOCK), lock ?? preferred.join('\n'));
  const flags = ['--generate-hashes', '--no-header', '--no-annotate', ...(refresh ? ['--refresh'] : [])];
  if (lock === undefined) await pip('compile', 'requirements.in', '--output-file', PYTHON_LOCK, ...flags);
  context.onProgress?.({ message: `Downloading ${first}` });
  await pip('install', '--require-hashes', '--no-deps', '--no-compile-bytecode', '-r', PYTHON_LOCK);
}

export async function pinPython(launcher: Launcher, context: PinContext): Promise<PinnedTree> {
  const { packages, options } = launcher;
  // `NAME@VERSION` is uvx's own spelling.
  const requirements = packages.map((spec) => spec.replace(/@latest$/, '').replace(/@(?=\d[\w.!+]*$)/, '=='));
  const python = options.findLast(([flag]) => /^(-p|--python)$/.test(flag))?.[1];
  const indexOptions = options.filter(([flag]) => INDEX_OPTIONS.test(flag)).flat();
  await installRequirements({ requirements, python, indexOptions, refresh: true }, context);

  const name = /^[\w.-]*/.exec(requirements[0] ?? '')?.[0] ?? '';
  return {
    name,
    version: lockedVersion(await readFile(join(context.dir, PYTHON_LOCK), 'utf8'), name),
    description: '',
    ...(await findProgram(context.dir, name, launcher.program ?? name)),
    binFolder: BIN_FOLDER,
    scripts: [],
  };
}

/** A program that a package has installed in the tree at `dir`. `owner` is named if there is none. */
export async function findProgram(
  dir: string,
  owner: string,
  name: string,
): Promise<Pick<PinnedTree, 'program' | 'interpreter'>> {
  const program = `${BIN_FOLDER}/${name}${IS_WINDOWS ? '.exe' : ''}`;
  if (!existsSync(join(dir, program))) {
    const programs = await readdir(join(dir, BIN_FOLDER));
    const own = programs.filter((file) => !/^((de)?activate|python|pydoc)/.test(file));
    throw noSuchProgram(owner, name, own, 'uvx --from');
  }
  const isScript = (await shebangOf(join(dir, program))) !== undefined;
  return { program, interpreter: isScript ? PYTHON : undefined };
}

/** The environment's folder of packages, from the folder of the tree. */
export async function sitePackages(dir: string): Promise<string> {
  if (IS_WINDOWS) return 'venv/Lib/site-packages';
  const [version] = await readdir(join(dir, 'venv/lib'));
  return `venv/lib/${version}/site-packages`;
}

/** The name of a requirement's package, as an index spells it. */
export function normalName(requirement: string): string {
  return requirement
    .replace(/[^\w.-].*/s, '')
    .toLowerCase()
    .replace(/[-_.]+/g, '-');
}

async function runUv(args: string[], subject: string, context: PinContext): Promise<void> {
  const env = { ...context.env, NO_COLOR: '1', UV_NO_PROGRESS: '1', UV_LINK_MODE: 'copy' };
  const { isOk, stderr } = await runTool('uv', args, { ...context, env });
  if (isOk) return;
  const hint = /no usable wheels|building.*disabled/is.test(stderr)
    ? 'Only wheels are installed, since building a package would run its code outside the jail.'
    : "Check the package's name and version, and your uv's index and login.";
  const code = /hash mismatch/i.test(stderr) ? 'CHECKSUM_MISMATCH' : 'DOWNLOAD_FAILED';
  throw new PlugyardError(code, `uv could not install ${subject}:\n${stderr}`, {
    hint: `Nothing was installed. ${hint}`,
  });
}

function lockedVersion(lock: string, name: string): string {
  const normal = normalName(name);
  return [...lock.matchAll(/^([\w-]+)==(\S+)/gm)].find(([, locked]) => locked === normal)?.[2] ?? '0.0.0';
}
