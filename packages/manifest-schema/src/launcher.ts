import type { RuntimeSpec } from '@plugyard/core';

/** A command line that downloads a package and runs one of its programs, such as `npx -y pkg` or `uvx pkg`. */
export interface Launcher {
  /** As it is usually written: `npx`, `pnpm dlx`. */
  name: string;
  registry: 'npm' | 'pypi';
  /** What it installs, the server's own package first. Empty if the command line names none. */
  packages: string[];
  /** Absent when it is the first package's own. */
  program?: string;
  /** The launcher's other options that take a value. */
  options: [name: string, value: string][];
  /** How many of the arguments are the launcher's. The rest are the server's. */
  length: number;
}

const NAMES = {
  npm: /^(npx|pnpx|bunx|(pnpm|yarn) dlx|npm (exec|x)|bun x)(?= |$)/,
  pypi: /^(uvx|uv tool run|pipx run)(?= |$)/,
};

const TAKES_VALUE = {
  npm: /^(-[pcw]|--(package|call|registry|prefix|cache|userconfig|loglevel|node-options|workspace|before|@.+:registry))$/,
  pypi: /^(-[pwifcP]|--(from|spec|with(-editable|-requirements)?|python(-preference)?|(default-|extra-)?index(-url|-strategy)?|find-links|constraints?|overrides?|prerelease|resolution|exclude-newer|(refresh|upgrade|reinstall)-package|cache-dir|directory|project|env-file|link-mode|color))$/,
};

/** The program's name in lower case, without its folder or a Windows extension. */
export function programName(command: string): string {
  return command.toLowerCase().replace(/^.*[/\\]|\.(cmd|exe|bat)$/g, '');
}

/** How many arguments of `cmd /c PROGRAM …` come before the program. Zero for any other command. */
export function wrapperLength(command: string, args: readonly string[]): number {
  if (programName(command) !== 'cmd') return 0;
  return args.findIndex((arg) => /^\/[ck]$/i.test(arg)) + 1;
}

export function launcherOf(runtime: RuntimeSpec): Launcher | undefined {
  return runtime.kind === 'mcp-stdio' && !runtime.packaged ? parseLauncher(runtime.command, runtime.args) : undefined;
}

/** Undefined for a command that is no launcher. */
export function parseLauncher(command: string, args: readonly string[]): Launcher | undefined {
  const wrapped = wrapperLength(command, args);
  const start = wrapped === 0 ? 0 : wrapped + 1;
  const line = [programName(args[start - 1] ?? command), ...args.slice(start)].join(' ');
  const registry = NAMES.npm.test(line) ? 'npm' : 'pypi';
  const name = NAMES[registry].exec(line)?.[0];
  if (name === undefined) return undefined;

  const options: Launcher['options'] = [];
  let next = start + name.split(' ').length - 1;
  while (args[next]?.startsWith('-')) {
    const [flag = '', inline] = (args[next++] ?? '').split(/=(.*)/s);
    if (TAKES_VALUE[registry].test(flag)) options.push([flag, inline ?? args[next++] ?? '']);
  }
  const target = args[next++];
  if (registry === 'npm' && name.startsWith('npm') && args[next] === '--') next++;

  const [own, extra] = registry === 'npm' ? [/^(-p|--package)$/, /^$/] : [/^--(from|spec)$/, /^(-w|--with)$/];
  const valuesOf = (flags: RegExp): string[] => options.flatMap(([flag, value]) => (flags.test(flag) ? value : []));
  const named = valuesOf(own);
  const packages = target === undefined ? [] : [...(named.length > 0 ? named : [target]), ...valuesOf(extra)];
  return {
    name,
    registry,
    packages,
    program: named.length > 0 ? target : undefined,
    options: options.filter(([flag]) => !own.test(flag) && !extra.test(flag)),
    length: Math.min(next, args.length),
  };
}
