import { realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type FolderAccess, isInside, type Json, tryOr } from '@plugyard/core';
import type { ProcessSandbox } from '@plugyard/process-sandbox';
import { gitConfigOf } from './machine-settings.js';
import { pathsIn } from './mentions.js';
import { adviseGrant, MAX_CANDIDATES, type RefusalReport } from './refusals.js';
import type { LaunchSpec } from './spec.js';

/** What restricts a plugin's files. */
export interface Restrictions {
  access: FolderAccess;
  /** Absent for a module that only Node's permission flags restrict. */
  jail: ProcessSandbox | undefined;
  ownerHome: string;
}

const REFUSED_BY_FLAGS = /The plugin may not (read|write) (\/.*)\.$/m;
const FILE_FAILURE = /ENOENT|EACCES|EROFS|No such file|Read-only file system|Permission denied/i;
const WRITING = /EROFS|Read-only file system|\b(mkdir|rename|unlink|write)\b/i;
const ABSOLUTE_PATH = /'(\/[^'\n]+)'|"(\/[^"\n]+)"|(?:^|\s)(\/[^\s:,'")]+)/;
const NO_GIT_IDENTITY = /Please tell me who you are|unable to auto-detect email address/;
const READ_ONLY = /EROFS|Read-only file system/i;

const OWN_FOLDER_IS_READ_ONLY: RefusalReport = {
  message: "A plugin's own folder is read-only.",
  hint: 'The author should write to the data folder instead.',
};

/**
 * The kernel tells nothing of a hidden file: to the plugin it is just not there. So this looks in the plugin's own error
 * for a path that lies outside its folders, and that the host can see.
 */
export function diagnoseFile(
  errorText: string,
  spec: LaunchSpec,
  restrictions: Restrictions,
): RefusalReport | undefined {
  const gitConfig = NO_GIT_IDENTITY.test(errorText) && gitConfigOf(spec);
  if (gitConfig && accessTo(gitConfig, spec, restrictions) === 'none') {
    const message = `git keeps your name and address in ${gitConfig}, which the plugin may not read.`;
    return { message, ...adviseGrant(spec, { kind: 'read', target: gitConfig }) };
  }
  const attempt = failedAccessIn(errorText);
  // A script or a server starts in its own folder, so that is where a relative path leads.
  if (!attempt) return READ_ONLY.test(errorText) ? OWN_FOLDER_IS_READ_ONLY : undefined;
  const { path, isWrite } = attempt;
  const access = accessTo(path, spec, restrictions);
  if (access === 'write' || (access === 'read' && !isWrite)) return undefined;
  if (isInside(path, spec.folders.package)) return OWN_FOLDER_IS_READ_ONLY;

  const { home } = spec.folders;
  const found = kindOf(path);
  if (home && isInside(path, home)) {
    return found && { message: `${path} is in Plugyard's home.`, hint: 'No grant opens that to a plugin.' };
  }
  const folder = found === 'folder' ? path : dirname(path);
  // The plugin has private folders under these two names, where a missing file is only missing.
  if (!kindOf(folder) || (!found && ['/tmp', restrictions.ownerHome].includes(folder))) return undefined;
  // Reading a missing file and making a new one fail alike, and only for the second would a grant help.
  const kind = isWrite || !found ? 'write' : 'read';
  const message = `${path} ${found || isWrite ? 'is' : 'does not exist, and is'} outside the folders that the plugin may ${kind}.`;
  const holdsHome = home !== undefined && isInside(home, folder);
  if (found === 'file' && (holdsHome || folder === restrictions.ownerHome || isTopLevel(folder)))
    return { message, ...adviseGrant(spec, { kind, target: path }) };
  return holdsHome
    ? { message, hint: `${folder} holds Plugyard's home and cannot be granted. Use a narrower folder, and grant that.` }
    : { message, ...adviseGrant(spec, { kind, target: folder }) };
}

/** A report for each path in `values` that exists, that the plugin cannot read, and that a grant would open. */
export function unreadablePaths(
  values: Json,
  { lead, filesOnly = false }: { lead: string; filesOnly?: boolean },
  spec: LaunchSpec,
  restrictions: Restrictions,
): RefusalReport[] {
  const { home } = spec.folders;
  const isGrantable = (path: string): boolean => !home || !(isInside(path, home) || isInside(home, path));
  return pathsIn(values, restrictions.ownerHome)
    .filter((path) => (filesOnly ? kindOf(path) === 'file' : kindOf(path) && !isTopLevel(resolve(path))))
    .map((path) => realpathSync(path))
    .filter((path) => isGrantable(path) && accessTo(path, spec, restrictions) === 'none')
    .slice(0, MAX_CANDIDATES)
    .map((target) => ({
      message: `${lead} ${target}, which the plugin may not read.`,
      ...adviseGrant(spec, { kind: 'read', target }),
    }));
}

/** Such as `/tmp` or `/home`: too wide to offer, and in an input more likely a folder of some other machine. */
function isTopLevel(path: string): boolean {
  return dirname(dirname(path)) === dirname(path);
}

function accessTo(path: string, { traits }: LaunchSpec, { access, jail }: Restrictions): 'none' | 'read' | 'write' {
  if (access.write.some((folder) => isInside(path, folder))) return 'write';
  if (access.read.some((folder) => isInside(path, folder))) return 'read';
  // Node's flags hide the system's files from a module, in a jail too.
  return jail && !traits.inProcess ? jail.accessTo(path) : 'none';
}

function failedAccessIn(errorText: string): { path: string; isWrite: boolean } | undefined {
  const [, access, refused] = REFUSED_BY_FLAGS.exec(errorText) ?? [];
  if (refused) return { path: resolve(refused), isWrite: access === 'write' };
  const line = errorText.split('\n').findLast((text) => FILE_FAILURE.test(text)) ?? '';
  const spelled = ABSOLUTE_PATH.exec(line)?.slice(1).find(Boolean);
  return spelled ? { path: resolve(spelled), isWrite: WRITING.test(line.replace(spelled, '')) } : undefined;
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  return tryOr(undefined, () => (statSync(path).isDirectory() ? 'folder' : 'file'));
}
