import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type FolderAccess, isInside } from '@plugyard/core';
import type { ProcessSandbox } from '@plugyard/process-sandbox';
import { adviseGrant, adviseOnHost, type RefusalReport } from './refusals.js';
import { grantsOf, type LaunchSpec } from './spec.js';

/** What restricts a plugin's code. */
export interface Restrictions {
  access: FolderAccess;
  /** Absent for a module that only Node's permission flags restrict. */
  jail: ProcessSandbox | undefined;
  isOffline: boolean;
  ownerHome: string;
}

/**
 * The jail does not report a hidden file or a closed port: to the plugin they are just not there. So this looks in the
 * plugin's own error for what it wanted.
 */
export function diagnose(errorText: string, spec: LaunchSpec, restrictions: Restrictions): RefusalReport | undefined {
  return diagnoseFile(errorText, spec, restrictions) ?? diagnoseSocket(errorText, spec, restrictions);
}

const CLOSED_ADDRESS = /\b(?:ECONNREFUSED|ENETUNREACH) (\d+(?:\.\d+){3}):(\d+)/;
const UNKNOWN_NAME = /\b(?:ENOTFOUND|EAI_AGAIN) ([\w.-]*\w)/;
const NETWORK_FAILURE =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|Connection refused|Network is unreachable|name resolution|Name or service not known|fetch failed/;

/** The address policy sees neither a port that the jail does not relay, nor any attempt of a plugin with no network. */
function diagnoseSocket(
  errorText: string,
  spec: LaunchSpec,
  { jail, isOffline }: Restrictions,
): RefusalReport | undefined {
  if (!jail || grantsOf(spec, 'host-network').length > 0) return undefined;
  const [, address, port] = CLOSED_ADDRESS.exec(errorText) ?? [];
  if (address) {
    const target = `${jail.hostBehind(address) ?? address}:${port}`;
    return {
      message: `The connection to ${target} was refused: no grant names that host and port.`,
      ...adviseGrant(spec, { kind: 'host', target }),
    };
  }
  if (!isOffline || !NETWORK_FAILURE.test(errorText)) return undefined;
  return { message: 'The plugin has no network permission.', ...adviseOnHost(spec, UNKNOWN_NAME.exec(errorText)?.[1]) };
}

const REFUSED_BY_FLAGS = /The plugin may not (read|write) (\/.*)\.$/m;
const FILE_FAILURE = /ENOENT|EACCES|EROFS|No such file|Read-only file system|Permission denied/i;
const WRITING = /EROFS|Read-only file system|\b(mkdir|rename|unlink|write)\b/i;
const ABSOLUTE_PATH = /'(\/[^'\n]+)'|"(\/[^"\n]+)"|(?:^|\s)(\/[^\s:,'")]+)/;
const READ_ONLY = /EROFS|Read-only file system/i;

const OWN_FOLDER_IS_READ_ONLY: RefusalReport = {
  message: "A plugin's own folder is read-only.",
  hint: 'The author should write to the data folder instead.',
};

/** Looks for a path that lies outside the plugin's folders, and that the host can see. */
function diagnoseFile(errorText: string, spec: LaunchSpec, restrictions: Restrictions): RefusalReport | undefined {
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
  return home && isInside(home, folder)
    ? { message, hint: `${folder} holds Plugyard's home and cannot be granted. Use a narrower folder, and grant that.` }
    : { message, ...adviseGrant(spec, { kind, target: folder }) };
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
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}
