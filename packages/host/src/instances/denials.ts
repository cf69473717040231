import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ErrorInfo, isInside, type PluginFormat, type Refusal, type Remedy } from '@plugyard/core';
import { describeRefusal, formatHost } from '@plugyard/sandboxed-fetch';
import type { Grant, Instance } from './instance.js';

/** Something that a plugin was refused, and what would allow it. */
export interface Denial {
  message: string;
  hint: string;
  /** Absent when no grant would, or when it is not known which. */
  grant?: Grant;
  remedy?: Remedy;
}

const NETWORK_LINE: Record<PluginFormat, (host: string) => string> = {
  mercury: (host) => `"permissions": { "network": [${JSON.stringify(host)}] } in mercury-plugin.json`,
  mosael: (host) =>
    `"permissions": [${JSON.stringify(`network:${host}`)}] in mosael.plugin.json, which opens every public host`,
};

export function networkDenial(instance: Instance, refusal: Refusal, via: 'ctx.fetch' | 'socket'): Denial {
  const message = describeRefusal(refusal);
  switch (refusal.reason) {
    case 'undeclared':
      return { message, ...toDeclareOrAllow(instance, refusal.host) };
    case 'fake-ip':
      return {
        message,
        hint: 'If you use such a VPN, turn on allowFakeIp.',
        remedy: { action: 'set-config', key: 'allowFakeIp', value: 'true' },
      };
    case 'private':
      return via === 'ctx.fetch'
        ? {
            message,
            hint: 'ctx.fetch never reaches private or local addresses. An out-of-process plugin can be granted one.',
          }
        : { message, ...toAllow(instance, 'host', formatHost(refusal)) };
  }
}

const CLOSED_ADDRESS = /\b(?:ECONNREFUSED|ENETUNREACH) (\d+(?:\.\d+){3}):(\d+)/;
const UNKNOWN_NAME = /\b(?:ENOTFOUND|EAI_AGAIN) ([\w.-]*\w)/;
const NETWORK_FAILURE =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|Connection refused|Network is unreachable|name resolution|Name or service not known|fetch failed/;

export interface JailedNetwork {
  isOffline: boolean;
  /** The name for which the jail's DNS gave out this address. */
  hostBehind: (address: string) => string | undefined;
}

/**
 * The policy never hears of a port that the jail does not relay, nor of anything that a plugin without a network
 * tries. The plugin's own error is then the only sign of what it wanted.
 */
export function socketDenial(instance: Instance, errorText: string, network: JailedNetwork): Denial | undefined {
  const [, address, port] = CLOSED_ADDRESS.exec(errorText) ?? [];
  if (address) {
    const target = `${network.hostBehind(address) ?? address}:${port}`;
    return {
      message: `The connection to ${target} was refused: no grant names that host and port.`,
      ...toAllow(instance, 'host', target),
    };
  }
  if (!network.isOffline || !NETWORK_FAILURE.test(errorText)) return undefined;
  const [, host] = UNKNOWN_NAME.exec(errorText) ?? [];
  const message = 'The plugin has no network permission.';
  if (host) return { message, ...toDeclareOrAllow(instance, host) };
  return {
    message,
    hint: `${toDeclare(instance, 'HOST')} To allow it, grant the host and port.`,
    remedy: { action: 'grant', instance: instance.id },
  };
}

const REFUSED_BY_FLAGS = /The plugin may not (read|write) (\/.*)\.$/m;
const FILE_FAILURE = /ENOENT|EACCES|EROFS|No such file|Read-only file system|Permission denied/i;
const WRITING = /EROFS|Read-only file system|\b(mkdir|rename|unlink|write)\b/i;
const ABSOLUTE_PATH = /'(\/[^'\n]+)'|"(\/[^"\n]+)"|(?:^|\s)(\/[^\s:,'")]+)/;
const READ_ONLY = /EROFS|Read-only file system/i;

const OWN_FOLDER_IS_READ_ONLY: Denial = {
  message: "A plugin's own folder is read-only.",
  hint: 'The author should write to the data folder instead.',
};

export interface FileWalls {
  /** What the plugin may do with a path of the host's. */
  accessTo: (path: string) => 'none' | 'read' | 'write';
  /** The plugin has folders of its own under these names, where a missing file is only missing. */
  privateFolders: string[];
  plugyardHome: string;
}

/**
 * The jail does not tell of a refused file: to the plugin it is just not there. So this looks in the plugin's own
 * error for a path that lies outside its folders, and that the host can see.
 */
export function fileDenial(instance: Instance, errorText: string, walls: FileWalls): Denial | undefined {
  const attempt = failedAccessIn(errorText);
  // A script or a server starts in its own folder, so that is where a relative path leads.
  if (!attempt) return READ_ONLY.test(errorText) ? OWN_FOLDER_IS_READ_ONLY : undefined;
  const { path, isWrite } = attempt;
  const access = walls.accessTo(path);
  if (access === 'write' || (access === 'read' && !isWrite)) return undefined;
  if (isInside(path, instance.package.dir)) return OWN_FOLDER_IS_READ_ONLY;

  const found = kindOf(path);
  if (isInside(path, walls.plugyardHome)) {
    return found && { message: `${path} is in Plugyard's home.`, hint: 'No grant opens that to a plugin.' };
  }
  const folder = found === 'folder' ? path : dirname(path);
  if (!kindOf(folder) || (!found && walls.privateFolders.includes(folder))) return undefined;
  // Reading a missing file and making a new one fail alike, and only for the second would a grant help.
  const need = isWrite || !found ? 'write' : 'read';
  const message = `${path} ${found || isWrite ? 'is' : 'does not exist, and is'} outside the folders that the plugin may ${need}.`;
  return isInside(walls.plugyardHome, folder)
    ? { message, hint: `${folder} holds Plugyard's home and cannot be granted. Use a narrower folder, and grant that.` }
    : { message, ...toAllow(instance, need, folder) };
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

function toDeclareOrAllow(instance: Instance, host: string): Omit<Denial, 'message'> {
  const allowing = toAllow(instance, 'host', host);
  return { ...allowing, hint: `${toDeclare(instance, host)} ${allowing.hint}` };
}

function toDeclare({ plugin }: Instance, host: string): string {
  return `The author can declare it with ${NETWORK_LINE[plugin.format](host)}.`;
}

function toAllow(instance: Instance, kind: Grant['kind'], target: string): Omit<Denial, 'message'> {
  const grant = { kind, target };
  return {
    hint: `To allow it, grant ${kind === 'host' ? 'the host' : `${kind} access to`} ${target}.`,
    grant,
    remedy: { action: 'grant', instance: instance.id, grant },
  };
}

/** Adds what was refused, and how to allow it, to the error that it probably caused. */
export function withDenial(error: ErrorInfo, denial: Denial | undefined): ErrorInfo {
  if (!denial) return error;
  const hint = error.message.includes(denial.message) ? denial.hint : `${denial.message} ${denial.hint}`;
  return { ...error, hint, remedy: denial.remedy };
}
