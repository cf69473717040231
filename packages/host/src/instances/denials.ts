import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type ErrorInfo, type FolderAccess, type PluginFormat, type Refusal, shellWord } from '@plugyard/core';
import { describeRefusal, formatHost } from '@plugyard/sandboxed-fetch';
import { isInside } from '../paths.js';
import type { Instance } from './instance.js';

/** Something that a plugin was refused, and what would allow it. */
export interface Denial {
  message: string;
  hint: string;
}

const NETWORK_LINE: Record<PluginFormat, (host: string) => string> = {
  mercury: (host) => `"permissions": { "network": [${JSON.stringify(host)}] } in mercury-plugin.json`,
  mosael: (host) => `"permissions": [${JSON.stringify(`network:${host}`)}] in mosael.plugin.json`,
};

export function networkDenial(instance: Instance, refusal: Refusal, via: 'ctx.fetch' | 'socket'): Denial {
  const message = describeRefusal(refusal);
  switch (refusal.reason) {
    case 'undeclared': {
      const line = NETWORK_LINE[instance.plugin.format](refusal.host);
      return { message, hint: `The author can declare it with ${line}. ${toAllow(instance, '--host', refusal.host)}` };
    }
    case 'fake-ip':
      return { message, hint: 'If you use such a VPN, run: plugyard config set allowFakeIp true' };
    case 'private':
      return via === 'ctx.fetch'
        ? {
            message,
            hint: 'ctx.fetch never reaches private or local addresses. An out-of-process plugin can be granted one.',
          }
        : { message, hint: toAllow(instance, '--host', formatHost(refusal)) };
  }
}

/** A plugin without any network gets no DNS and no route, so its own error is the only sign of what it wanted. */
const NETWORK_FAILURE =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|Connection refused|Network is unreachable|name resolution|Name or service not known|fetch failed/;

export function offlineDenial(instance: Instance, errorText: string): Denial | undefined {
  if (!NETWORK_FAILURE.test(errorText)) return undefined;
  return {
    message: 'The plugin has no network permission.',
    hint: `The author can declare it with ${NETWORK_LINE[instance.plugin.format]('HOST')}. ${toAllow(instance, '--host', 'HOST:PORT')}`,
  };
}

const FILE_FAILURE =
  /ENOENT|EACCES|EROFS|ERR_ACCESS_DENIED|No such file|Read-only file system|Permission denied|has been restricted/i;
const WRITING = /EROFS|Read-only file system|FileSystemWrite|allow-fs-write|\b(mkdir|rename|unlink|write)\b/i;
const ABSOLUTE_PATH = /'(\/[^'\n]+)'|"(\/[^"\n]+)"|(?:^|\s)(\/[^\s:,'")]+)/g;

/**
 * The jail does not tell of a refused file: to the plugin it is just not there. So this looks in the plugin's own
 * error for a path that lies outside its folders, and that the host can see.
 */
export function fileDenial(
  instance: Instance,
  errorText: string,
  { access, plugyardHome }: { access: FolderAccess; plugyardHome: string },
): Denial | undefined {
  const line = errorText.split('\n').findLast((text) => FILE_FAILURE.test(text));
  const [, ...spellings] = [...(line ?? '').matchAll(ABSOLUTE_PATH)][0] ?? [];
  const spelled = spellings.find(Boolean);
  if (!line || !spelled) return undefined;

  const path = resolve(spelled);
  const found = kindOf(path);
  const isWrite = WRITING.test(line.replace(spelled, '')) || !found;
  if (isInside(path, instance.package.dir) && /EROFS|Read-only|restricted/i.test(line)) {
    return {
      message: "A plugin's own folder is read-only.",
      hint: 'The author should write to the data folder instead.',
    };
  }
  const allowed = isWrite ? access.write : [...access.read, ...access.write];
  if ([plugyardHome, ...allowed].some((folder) => isInside(path, folder))) return undefined;
  const folder = found === 'folder' ? path : dirname(path);
  if (!kindOf(folder) || folder === dirname(folder)) return undefined;
  return {
    message: `${path} is outside the folders that the plugin may ${isWrite ? 'write' : 'read'}.`,
    hint: toAllow(instance, isWrite ? '--write' : '--read', folder),
  };
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** The value comes from the plugin and the owner may paste the line, so it is quoted for the shell. */
function toAllow(instance: Instance, flag: string, value: string): string {
  return `To allow it, run: plugyard plugins grant ${instance.id} ${flag} ${shellWord(value)}`;
}

/** Adds what was refused, and how to allow it, to the error that it probably caused. */
export function withDenial(error: ErrorInfo, denial: Denial | undefined): ErrorInfo {
  if (!denial) return error;
  const hint = error.message.includes(denial.message) ? denial.hint : `${denial.message} ${denial.hint}`;
  return { ...error, hint };
}
