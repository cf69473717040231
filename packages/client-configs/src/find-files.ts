import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { CLIENT_NAMES, type ClientName, clientOf } from './clients.js';

/** The user, and the project that they are in. */
export interface Surroundings {
  cwd: string;
  env: Record<string, string | undefined>;
  /** Default: this machine's. */
  platform?: NodeJS.Platform;
}

export interface ConfigFile {
  path: string;
  /** Absent if the path does not tell. */
  client?: ClientName;
  /** Where its relative paths start. */
  project: string;
}

/** The settings files that exist, of one client or of all. A file that two paths lead to is listed once. */
export function findConfigFiles(surroundings: Surroundings, only?: ClientName): ConfigFile[] {
  const found = new Map<string, ConfigFile>();
  for (const client of only ? [only] : CLIENT_NAMES) {
    for (const path of configPaths(client, surroundings).filter((place) => existsSync(place))) {
      if (!found.has(realpathSync(path))) found.set(realpathSync(path), { path, client, project: surroundings.cwd });
    }
  }
  return [...found.values()];
}

/** Where a client may keep its settings, the user's first. */
export function configPaths(client: ClientName, { cwd, env, platform = process.platform }: Surroundings): string[] {
  const home = homeOf(env);
  const config = env.XDG_CONFIG_HOME || join(home, '.config');
  const apps: Record<string, string | undefined> = {
    darwin: join(home, 'Library/Application Support'),
    win32: env.APPDATA,
  };
  const folders: [prefix: string, folder: string | undefined][] = [
    ['~/.codex/', env.CODEX_HOME],
    ['~/.claude.json', env.CLAUDE_CONFIG_DIR && join(env.CLAUDE_CONFIG_DIR, '.claude.json')],
    ['~/.config/', config],
    ['~/', home],
    ['APP/', apps[platform] ?? config],
  ];
  return clientOf(client).files.map((file) => {
    const [prefix = '', folder = cwd] = folders.find(([start, place]) => place && file.startsWith(start)) ?? [];
    return join(folder, file.slice(prefix.length));
  });
}

/** What the path of a file that the user has named tells of it. */
export function describeFile(typed: string, surroundings: Surroundings): ConfigFile {
  const path = resolve(surroundings.cwd, typed);
  const folder = dirname(path);
  const usersOwn = findConfigFiles(surroundings).find((file) => file.path === path);
  if (usersOwn) return usersOwn;
  const project = basename(folder).startsWith('.') ? dirname(folder) : folder;
  const client = CLIENT_NAMES.find((name) => configPaths(name, { ...surroundings, cwd: project }).includes(path));
  return { path, client, project };
}

export function homeOf(env: Surroundings['env']): string {
  return env.HOME || env.USERPROFILE || homedir();
}
