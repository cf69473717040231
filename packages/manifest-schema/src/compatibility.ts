import { HOST_VERSIONS, type Plugin, PlugyardError } from '@plugyard/core';
import satisfies from 'semver/functions/satisfies.js';
import { CURRENT_PLATFORM } from './names.js';

export interface HostInfo {
  mercury: string;
  pluginApi: string;
  platform: string;
}

/**
 * Throws `INCOMPATIBLE` with every requirement that the host does not meet. What `host` leaves out is this host's.
 * A prerelease counts as the version that it leads to, so `2.0.0-beta.1` is not below `2.0.0`.
 */
export function checkCompatibility(requires: Plugin['requires'], host: Partial<HostInfo> = {}): void {
  const { mercury = HOST_VERSIONS.mercury, pluginApi = HOST_VERSIONS.pluginApi, platform = CURRENT_PLATFORM } = host;
  const unmet = [
    unmetRange('Mercury', requires.mercury, mercury),
    unmetRange('plugin API', requires.pluginApi, pluginApi),
    unmetPlatform(requires.platforms, platform),
  ].filter((sentence) => sentence !== undefined);
  if (unmet.length === 0) return;
  throw new PlugyardError('INCOMPATIBLE', unmet.join(' '), {
    hint: 'Look for a release of the plugin that fits this host, or for a newer Plugyard.',
  });
}

function unmetRange(name: string, range: string | undefined, version: string): string | undefined {
  if (range === undefined || satisfies(version.replace(/-.*/, ''), range)) return undefined;
  return `The plugin needs ${name} ${range}, and this host provides ${version}.`;
}

function unmetPlatform(platforms: string[] | undefined, platform: string): string | undefined {
  if (platforms === undefined || platforms.includes(platform)) return undefined;
  return `The plugin runs on ${platforms.join(', ')}, and this is ${platform}.`;
}
