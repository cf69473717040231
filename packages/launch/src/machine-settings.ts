import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isInside, type PackageRegistry } from '@plugyard/core';
import { grantsOf, type LaunchSpec } from './spec.js';

/** The time zone, the locale, and which store of authorities to trust. None holds a secret. */
const HARMLESS_VARIABLE = /^(TZ|LANGUAGE|LC_[A-Z]+|PAPERSIZE|NODE_USE_SYSTEM_CA|UV_NATIVE_TLS)$/;
const PROXY_VARIABLES = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'NO_PROXY'];
const MIRROR_VARIABLES: Record<PackageRegistry, string[]> = {
  pypi: ['PIP_INDEX_URL', 'UV_DEFAULT_INDEX'],
  npm: ['npm_config_registry'],
};

/** What a plugin gets of the owner's machine-wide settings. Its own settings outrank these. */
export function machineVariables(spec: LaunchSpec): Record<string, string> {
  const harmless = Object.entries(spec.hostEnv).filter(([name, value]) => value && HARMLESS_VARIABLE.test(name));
  return {
    ...(Object.fromEntries(harmless) as Record<string, string>),
    ...proxyVariables(spec),
    ...Object.fromEntries(mirrorsOf(spec).flatMap(({ names, url }) => names.map((name) => [name, url.href]))),
    ...gitVariables(spec),
  };
}

/** The owner's mirror for each registry that the plugin installs from, without the login that its address may hold. */
export function mirrorsOf({ plugin, hostEnv }: LaunchSpec): { names: string[]; url: URL }[] {
  return (plugin.permissions.packageRegistries ?? []).flatMap((source) => {
    const names = MIRROR_VARIABLES[source];
    const url = URL.parse(names.map((name) => hostEnv[name] || hostEnv[name.toUpperCase()]).find(Boolean) ?? '');
    if (!url || !/^https?:$/.test(url.protocol)) return [];
    return { names, url: new URL(url.origin + url.pathname) };
  });
}

/** The jail's egress goes through the proxy by itself. A plugin that knew the proxy could get past the address policy. */
function proxyVariables(spec: LaunchSpec): Record<string, string> {
  const isFiltered = spec.isJailed && grantsOf(spec, 'host-network').length === 0;
  if (isFiltered || spec.isolation === 'thread' || spec.traits.address !== undefined) return {};
  const variables = PROXY_VARIABLES.flatMap((name) => {
    const value = spec.hostEnv[name.toLowerCase()] || spec.hostEnv[name];
    return value ? [name, name.toLowerCase()].map((spelling) => [spelling, value] as const) : [];
  });
  return variables.length > 0 ? { ...Object.fromEntries(variables), NODE_USE_ENV_PROXY: '1' } : {};
}

/** Where the owner's name and address are kept for git, with links resolved as in a grant. */
export function gitConfigOf({ hostEnv: { HOME = homedir(), XDG_CONFIG_HOME } }: LaunchSpec): string | undefined {
  const places = [join(HOME, '.gitconfig'), join(XDG_CONFIG_HOME || join(HOME, '.config'), 'git/config')];
  const file = places.find((place) => existsSync(place));
  return file && realpathSync(file);
}

/** A jail has a `HOME` of its own, in which git would not find the file even once it is granted. */
function gitVariables(spec: LaunchSpec): Record<string, string> {
  const file = spec.isJailed ? gitConfigOf(spec) : undefined;
  const granted = [...grantsOf(spec, 'read'), ...grantsOf(spec, 'write')];
  return file && granted.some((path) => isInside(file, path)) ? { GIT_CONFIG_GLOBAL: file } : {};
}
