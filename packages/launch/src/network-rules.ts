import { type AddressRules, formatHost, parseHostGrant } from '@plugyard/sandboxed-fetch';
import { mirrorsOf } from './machine-settings.js';
import { grantsOf, type LaunchSpec } from './spec.js';

/** For the plugin's own sockets, its MCP address and its downloads. `server` is that address, if it has one. */
export function socketRules(spec: LaunchSpec, server: URL | undefined): AddressRules {
  const { hosts, anyPublic } = spec.plugin.permissions.network;
  const mirrors = mirrorsOf(spec).map(({ url }) => hostOf(url));
  const granted = spec.gate ? [] : grantsOf(spec, 'public-host');
  return {
    hosts: [...hosts, ...granted],
    anyPublic: anyPublic !== undefined || granted.includes('*') || grantsOf(spec, 'host-network').length > 0,
    granted: [...grantsOf(spec, 'host'), ...providerHosts(spec), ...mirrors, ...(server ? [hostOf(server)] : [])],
    allowFakeIp: spec.allowFakeIp,
  };
}

/**
 * `ctx.fetch` takes addresses from models and web pages, so the owner's grants count there as public hosts only.
 * The one local address that it reaches is that of a declared provider.
 */
export function contextFetchRules(spec: LaunchSpec): AddressRules {
  const granted = grantsOf(spec, 'host').map((grant) => parseHostGrant(grant).host);
  const publicHosts = grantsOf(spec, 'public-host');
  return {
    hosts: [...spec.plugin.permissions.network.hosts, ...granted, ...publicHosts],
    anyPublic: publicHosts.includes('*'),
    granted: providerHosts(spec),
    allowFakeIp: spec.allowFakeIp,
  };
}

export function allowsNothing({ hosts = [], granted = [], anyPublic }: AddressRules): boolean {
  return !anyPublic && hosts.length === 0 && granted.length === 0;
}

function providerHosts({ providerUrls = [] }: LaunchSpec): string[] {
  return providerUrls.flatMap((url) => URL.parse(url) ?? []).map(hostOf);
}

export function hostOf({ hostname, port, protocol }: URL): string {
  return formatHost({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
  });
}
