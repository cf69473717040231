import type { Pin, Plugin } from '@plugyard/core';
import { ARGS_SETTING } from '../server/read.js';
import { isReservedVariable } from '../variables.js';

/** A name that may be any text, as a plugin's id. */
export function toPluginId(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').slice(-60);
  return plain.replace(/[^\w.-]+/g, '-').replace(/^[_.-]+|[.-]+$/g, '') || 'server';
}

/** A setting's key is also the variable that carries it, so it cannot be `path` or hold a space. */
export function toSettingKey(name: string): string {
  const key = name.replace(/^-+/, '').replace(/[^\w-]+/g, '_');
  const isUsable =
    /^[A-Za-z_]/.test(key) && key !== ARGS_SETTING && !key.startsWith('PLUGIN_') && !isReservedVariable(key);
  return isUsable ? key : `server_${key}`;
}

/** A copy from a repository often has a placeholder, such as `${VERSION}`, that its release fills in. */
export function isVersion(text: string | undefined): text is string {
  return /^\d[\w.+-]*$/.test(text ?? '');
}

export interface About {
  version?: string;
  description?: string;
  author?: { name?: string };
  homepage?: string;
  license?: string;
}

export function aboutOf(
  { version, description = '', author, homepage, license }: About,
  pin: Pin | undefined,
): Pick<Plugin, 'version' | 'description' | 'author' | 'homepage' | 'license'> {
  return {
    version: isVersion(version) ? version : (pin?.version ?? '0.0.0'),
    description,
    author: author?.name,
    homepage: /^https?:\/\//i.test(homepage ?? '') ? homepage : undefined,
    license,
  };
}
