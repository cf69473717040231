import { type AddressRules, formatHost, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { Configuration } from '../settings/configuration.js';
import { grantsOf } from './instance.js';

/** For the plugin's own sockets, its MCP address and its downloads. `server` is that address, if it has one. */
export function socketRules(config: Configuration, server: URL | undefined): AddressRules {
  const { hosts, anyPublic } = config.instance.plugin.permissions.network;
  return {
    hosts,
    anyPublic: anyPublic !== undefined || grantsOf(config.instance, 'host-network').length > 0,
    granted: [...grantsOf(config.instance, 'host'), ...providerHosts(config), ...(server ? [hostOf(server)] : [])],
    allowFakeIp: config.allowFakeIp,
  };
}

/**
 * `ctx.fetch` takes addresses from models and web pages, so the owner's grants count there as public hosts only.
 * The one local address that it reaches is that of a declared provider.
 */
export function contextFetchRules(config: Configuration): AddressRules {
  const granted = grantsOf(config.instance, 'host').map((grant) => parseHostGrant(grant).host);
  return {
    hosts: [...config.instance.plugin.permissions.network.hosts, ...granted],
    granted: providerHosts(config),
    allowFakeIp: config.allowFakeIp,
  };
}

export function allowsNothing({ hosts = [], granted = [], anyPublic }: AddressRules): boolean {
  return !anyPublic && hosts.length === 0 && granted.length === 0;
}

function providerHosts({ providers }: Configuration): string[] {
  return providers.flatMap(({ baseUrl }) => URL.parse(baseUrl) ?? []).map(hostOf);
}

function hostOf({ hostname, port, protocol }: URL): string {
  return formatHost({
    host: hostname.replace(/^\[|\]$/g, ''),
    port: Number(port || (protocol === 'https:' ? 443 : 80)),
  });
}
