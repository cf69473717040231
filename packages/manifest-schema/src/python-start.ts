import { posix } from 'node:path';
import { isJavaScript, type RuntimeSpec } from '@plugyard/core';
import { programName } from './launcher.js';
import { isAbsolutePath, staysInPackage } from './package-path.js';

/** How a plugin starts Python code of its own. Paths are relative to the package. */
export interface PythonStart {
  /** The file that it runs, if it names one. */
  script?: string;
  /** The version that it asks for. */
  python?: string;
  /** How many of the command's arguments go when the environment's interpreter replaces the command. */
  launcherWords: number;
  uvRun?: UvRun;
}

export interface UvRun {
  /** The working directory. */
  folder: string;
  /** Where the search for a pyproject.toml begins. Absent with `--no-project`. */
  project?: string;
  /** An entry point of the project, or of a package. */
  program?: string;
  packages: string[];
  requirementFiles: string[];
  extras: string[];
  /** How many of the arguments say what to run. The rest are the server's. */
  length: number;
}

const ROOT = '${PLUGIN_ROOT}';
const PYTHON = /^python(\d\.\d+)?3?$/;
const VALUE_OPTION = /^(-[pw]|--(directory|project|with|with-requirements|extra|python))$/;
/** Any other option changes what uv would install or run, so such a command is left to uv. */
const PLAIN_FLAG = /^(-[qvsm]|--(|quiet|verbose|script|module|frozen|locked|isolated|no-(project|dev|sync|progress)))$/;

/** Undefined for another language, and for Python code that lies outside the package. */
export function pythonStartOf(runtime: RuntimeSpec): PythonStart | undefined {
  if (runtime.kind === 'script') return isJavaScript(runtime) ? undefined : { script: runtime.entry, launcherWords: 0 };
  if (runtime.kind !== 'mcp-stdio' || runtime.packaged) return undefined;
  const { command, args, template } = runtime;
  const interpreter = PYTHON.exec(command);
  if (!interpreter) return parseUvRun(command, args, template?.cwd);
  // An MCP Bundle that names `python` carries its packages, as its format requires.
  if (template) return undefined;
  const script = args.find((arg) => arg.endsWith('.py'));
  return { script: script && inPackage(script, '.'), python: interpreter[1], launcherWords: 0 };
}

export function parseUvRun(command: string, args: readonly string[], cwd = ROOT): PythonStart | undefined {
  if (programName(command) !== 'uv') return undefined;
  const options: [flag: string, value: string][] = [];
  let at = 0;
  const readOptions = (): void => {
    while (args[at]?.startsWith('-')) {
      const [flag = '', inline] = (args[at++] ?? '').split(/=(.*)/s);
      options.push([flag, inline ?? (VALUE_OPTION.test(flag) ? args[at++] : '') ?? '']);
    }
  };
  readOptions();
  if (args[at++] !== 'run') return undefined;
  readOptions();
  const target = args[at];
  if (!target || options.some(([flag]) => !VALUE_OPTION.test(flag) && !PLAIN_FLAG.test(flag))) return undefined;
  const valuesOf = (...flags: string[]): string[] =>
    options.flatMap(([flag, value]) => (flags.includes(flag) ? value : []));

  const base = inPackage(cwd, '.');
  const folder = base && inPackage(valuesOf('--directory').at(-1) ?? '.', base);
  if (!folder) return undefined;
  const paths = [target, valuesOf('--project').at(-1) ?? '.', ...valuesOf('--with-requirements')];
  const located = paths.flatMap((path) => inPackage(path, folder) ?? []);
  const [file, project, ...requirementFiles] = located;
  const isModule = valuesOf('-m', '--module').length > 0;
  if (located.length < paths.length || (isModule && args[at - 1] !== '-m')) return undefined;

  const isScript = !isModule && (/\.pyw?$/.test(target) || valuesOf('-s', '--script').length > 0);
  return {
    script: isScript ? file : undefined,
    python: valuesOf('-p', '--python').at(-1),
    launcherWords: isModule ? at - 1 : isScript ? at : at + 1,
    uvRun: {
      folder,
      project: valuesOf('--no-project').length > 0 ? undefined : project,
      program: isModule || isScript || PYTHON.test(target) ? undefined : target,
      // A comma also separates extras, and the parts of a version range.
      packages: valuesOf('-w', '--with').flatMap((list) => list.split(/,(?=\s*\w)(?![^[]*\])/)),
      requirementFiles,
      extras: valuesOf('--extra'),
      length: at + 1,
    },
  };
}

/** Undefined for a path that leads outside, or depends on a setting. */
function inPackage(written: string, from: string): string | undefined {
  const path = written.replaceAll('\\', '/');
  const joined = path.startsWith(ROOT) ? posix.join('.', path.slice(ROOT.length)) : posix.join(from, path);
  return isAbsolutePath(path) || joined.includes('${') || !staysInPackage(`${joined}/file`) ? undefined : joined;
}
