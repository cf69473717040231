import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join } from 'node:path';
import { fillIn, type Grant, isInside, tryOr } from '@plugyard/core';
import { urlHostsIn } from '@plugyard/launch/mentions';
import { parseLauncher, type ServerDescription } from '@plugyard/manifest-schema';
import { formatHost, parseHostGrant } from '@plugyard/sandboxed-fetch';

const SCRIPT = /\.([cm]?[jt]s|py|rb|php|sh|jar|dll)$/i;
/** A database keeps its journal beside its file, and a log is rotated. */
const WRITTEN_FILE = /\.(db|sqlite3?|duckdb|jsonl|log)$/i;
/** The jail shows what a program needs of these, and none is a place for a server's work. */
const SYSTEM_FOLDERS = ['/bin', '/dev', '/etc', '/lib', '/proc', '/sbin', '/sys', '/usr'];

/** The hosts and paths that a server's own arguments and variables name. `values` are those of its inputs. */
export function findOffers(server: ServerDescription, values: Record<string, string>, ownerHome: string): Grant[] {
  const { command, args = [], env = {}, inputs = {}, cwd } = server;
  if (command === undefined) return [];
  const fill = (text: string): string => fillIn(text, (key) => values[key] ?? inputs[key]?.default);
  const variables = new Map(
    Object.entries({ ...Object.fromEntries(Object.keys(inputs).map((key) => [key, `\${${key}}`])), ...env })
      .filter(([name]) => !/^(PATH|HOME)$/i.test(name))
      .map(([name, value]) => [name, fill(value)]),
  );
  const words = args
    .slice(parseLauncher(command, args)?.length ?? 0)
    .map((arg) => fill(arg).replace(/^--?[\w-]+=/, ''));
  const texts = [...words, ...variables.values()];
  const hosts = [...texts.flatMap(urlHostsIn), ...namedHosts(variables)];
  const paths = [...texts.flatMap(pathsIn), ...(cwd === undefined ? [] : [cwd])];
  return [...hosts.flatMap(hostGrant), ...paths.flatMap((path) => pathGrant(path, ownerHome))];
}

/** `PGHOST` with `PGPORT`. A plain `HOST` is the address that the server listens on. */
function namedHosts(variables: Map<string, string>): string[] {
  return [...variables].flatMap(([name, host]) => {
    const prefix = /^(.+)HOST(NAME)?$/.exec(name)?.[1];
    if (prefix === undefined || host === '0.0.0.0') return [];
    const port = variables.get(`${prefix}PORT`);
    return port ? `${host}:${port}` : host;
  });
}

function hostGrant(typed: string): Grant[] {
  return tryOr([], (): Grant[] => [{ kind: 'host', target: formatHost(parseHostGrant(typed)) }]);
}

function pathsIn(text: string): string[] {
  const whole = text.replace(/^(file|sqlite):\/*(?=\/)/, '');
  return (existsSync(whole) ? [whole] : whole.split(',')).filter((path) => isAbsolute(path) && !/[\0\n]/.test(path));
}

function pathGrant(typed: string, ownerHome: string): Grant[] {
  const isThere = existsSync(typed);
  // Some text only looks like a path, as `/api` does.
  if (!isThere && (!existsSync(dirname(typed)) || dirname(dirname(typed)) === dirname(typed))) return [];
  // A missing file is for the server to make. A missing folder is no reason to open the one above it.
  if (!isThere && extname(typed) === '') return [{ kind: 'write', target: typed }];
  const path = realpathSync(isThere ? typed : dirname(typed));
  if (SYSTEM_FOLDERS.some((folder) => isInside(path, folder)) && !SCRIPT.test(path)) return [];
  if (statSync(path).isDirectory()) return [{ kind: 'write', target: path }];
  if (SCRIPT.test(path)) return [{ kind: 'read', target: projectOf(path, ownerHome) }];
  return [WRITTEN_FILE.test(path) ? { kind: 'write', target: dirname(path) } : { kind: 'read', target: path }];
}

/** A script needs the modules around it. */
function projectOf(script: string, ownerHome: string): string {
  const installed = /^.*?[/\\]node_modules(?=[/\\])/.exec(script)?.[0];
  if (installed) return installed;
  for (let folder = dirname(script); folder !== dirname(folder) && folder !== ownerHome; folder = dirname(folder))
    if (['package.json', 'pyproject.toml'].some((file) => existsSync(join(folder, file)))) return folder;
  return dirname(script);
}
