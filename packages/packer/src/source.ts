import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PlugyardError } from '@plugyard/core';
import { type FormatOptions, isPluginId, listFormats } from '@plugyard/manifest-schema';
import { isRegistryName } from './catalog/registry-name.js';

/** Where a plugin comes from, as plain JSON. Paths are absolute. */
export type Source =
  | { kind: 'folder'; path: string }
  | { kind: 'archive'; path: string }
  | { kind: 'url'; url: string }
  | GitHubSource
  | { kind: 'catalog'; id: string };

export interface GitHubSource {
  kind: 'github';
  owner: string;
  repo: string;
  /** Absent: the latest release. */
  tag?: string;
}

const FORMS = 'Name a folder, a .tgz or .zip file, an https URL, github:OWNER/REPO or the id of a plugin in a catalog.';
const GITHUB_SOURCE = /^github:([\w-]+)\/(?!\.+(?:@|$))([\w.-]+?)(?:\.git)?(?:@((?!\.)\S+))?$/i;
const GITHUB_PAGE =
  /^(?:(?:https?:\/\/)?(?:www\.)?github\.com\/|git@github\.com:)([\w-]+\/[\w.-]+?)(?:\.git)?(?:\/releases\/tag\/([^?#]+)|\/releases(?:\/latest)?|\/(?:tree|blob)\/[^?#]*)?\/?(?:[?#].*)?$/i;

/**
 * Reads what the owner typed, with paths relative to `cwd`. A bare word is a catalog id, unless `cwd` holds a plugin's
 * folder or an archive of that name. Throws `SOURCE_INVALID`.
 */
export function parseSource(text: string, cwd: string = process.cwd(), options: FormatOptions = {}): Source {
  const typed = text.trim();
  if (typed === '') throw invalid('The source is empty.', FORMS);
  if (/^github:/i.test(typed)) return parseGitHub(typed);

  const [, repository, tag] = GITHUB_PAGE.exec(typed) ?? [];
  if (repository) {
    const hint = `To install its release, use github:${repository}${tag ? `@${tag}` : ''}. Or clone it and install the folder.`;
    throw invalid('That is the address of a GitHub page, not of a package.', hint);
  }
  if (isWebAddress(typed)) return { kind: 'url', url: parseWebAddress(typed).href };
  if (/^(?!file:)[a-z][\w+.-]+:\/\//i.test(typed))
    throw invalid('Only http and https addresses can be installed.', FORMS);
  return parseLocal(typed, cwd, options);
}

/** For people and logs: a URL loses its userinfo and its query, which may be credentials. */
export function describeSource(source: Source): string {
  switch (source.kind) {
    case 'folder':
    case 'archive':
      return source.path;
    case 'url': {
      const { origin, pathname } = new URL(source.url);
      return origin + pathname;
    }
    case 'github':
      return `github:${source.owner}/${source.repo}${source.tag ? `@${source.tag}` : ''}`;
    case 'catalog':
      return source.id;
  }
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

export function parseWebAddress(text: string): URL {
  const url = URL.parse(text);
  if (!url) throw invalid('That address is not a valid URL.', 'Copy it again, whole.');
  return url;
}

/** Also takes a `file:` URL, and a `~` that no shell has expanded. */
export function toAbsolutePath(text: string, cwd: string = process.cwd()): string {
  if (/^file:\/\//i.test(text)) return fromFileUrl(text);
  return /^~($|[/\\])/.test(text) ? join(homedir(), text.slice(1)) : resolve(cwd, text);
}

function fromFileUrl(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw invalid('That file: address does not name a file of this machine.', 'Give the path instead.');
  }
}

function parseGitHub(typed: string): GitHubSource {
  const [, owner, repo, tag] = GITHUB_SOURCE.exec(typed) ?? [];
  if (!owner || !repo)
    throw invalid('That is not a GitHub source.', 'Write github:OWNER/REPO or github:OWNER/REPO@TAG.');
  return { kind: 'github', owner, repo, ...(tag && { tag }) };
}

function parseLocal(typed: string, cwd: string, options: FormatOptions): Source {
  const path = toAbsolutePath(typed, cwd);
  const stats = existsSync(path) ? statSync(path) : undefined;
  const manifests = listFormats(options).flatMap(({ files }) => files);
  const isBareWord = isPluginId(typed) && !/\.(tgz|tar|gz|zip|json|mcpb|dxt)$/i.test(typed);
  if (isBareWord && !manifests.some((name) => existsSync(join(path, name)))) return { kind: 'catalog', id: typed };
  if (stats?.isDirectory()) return { kind: 'folder', path };
  if (stats?.isFile()) return { kind: 'archive', path };
  if (isRegistryName(typed) && !/\.(tgz|zip|json|mcpb|dxt)$/i.test(typed)) return { kind: 'catalog', id: typed };
  const hint = /^[\w-]+\/[\w.-]+$/.test(typed) ? `If it is a repository on GitHub, use github:${typed}.` : FORMS;
  throw invalid(`There is no folder or file at ${path}.`, hint);
}

function invalid(message: string, hint: string): PlugyardError {
  return new PlugyardError('SOURCE_INVALID', message, { hint });
}
