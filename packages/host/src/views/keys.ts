import type { Grant, Plugin, ProviderId } from '@plugyard/core';
import { createAddressPolicy, formatHost, isLoopback, namesOf, parseHostGrant } from '@plugyard/sandboxed-fetch';
import type { SettingsContext } from '@plugyard/settings-migrate';
import { bindingsOf, keyNames } from '../instances/bindings.js';
import type { Binding, Instance } from '../instances/instance.js';
import { whyNotBindable } from '../lifecycle/bindable.js';
import type { Confinement } from '../lifecycle/confinement.js';
import { providerKeyVariable, type Providers } from '../settings/providers.js';

/** One key that a plugin takes, and whether its code can read it. */
export interface KeyAccess {
  name: string;
  isSet: boolean;
  /** Present if the plugin has only a placeholder: the hosts whose requests get the key. */
  boundTo?: string[];
  /** Those of `boundTo` that it needs a grant for. */
  unreachable?: string[];
  /** For a key that it can read: the hosts that it could be bound to, if those are known. */
  offer?: string[];
}

export interface KeysDeps {
  providers: Providers;
  confinement: Confinement;
}

type Subject = Pick<Instance, 'package' | 'grants'>;

const SENT_AS_IT_IS = /(^|_)(API_?KEY|KEY|TOKEN|PAT|AUTHORIZATION|BEARER)(_|$)/i;
/** Such keys sign or encrypt, or go in a body or a path. */
const USED_OTHERWISE = /AWS|SECRET|PRIVATE|SIGN|HMAC|CRYPT|SSH|REFRESH|WEBHOOK|TELEGRAM|DISCORD/i;
const COMMON_WORDS = new Set(['api', 'com', 'org', 'net', 'www', 'app', 'key', 'token', 'auth']);

/** Empty for a remote server, which has no code here. */
export async function describeKeys(deps: KeysDeps, instance: Instance, setup: SettingsContext): Promise<KeyAccess[]> {
  if (instance.package.traits.address !== undefined) return [];
  const offers = await bindingOffers(deps, instance);
  const set = [...setup.secrets, ...setup.providers.map(providerKeyVariable)];
  return keyNames(instance.plugin).map((name) => {
    const key = { name, isSet: set.includes(name) };
    const boundTo = bindingsOf(instance).find((binding) => binding.name === name)?.hosts;
    const offer = offers.find((binding) => binding.name === name)?.hosts;
    if (!boundTo) return { ...key, ...(offer && { offer }) };
    const unreachable = boundTo.filter((host) => !mayReach(deps, instance, host));
    return { ...key, boundTo: [...boundTo], ...(unreachable.length > 0 && { unreachable }) };
  });
}

/** For each key that is probably sent as it is: the hosts that its name points to, or else the plugin's only host. */
export async function bindingOffers({ providers, confinement }: KeysDeps, subject: Subject): Promise<Binding[]> {
  const { plugin } = subject.package;
  const known = knownHosts(plugin, subject.grants);
  const hostsFor = (name: string): string[] => {
    const provider = plugin.permissions.providers.find(({ id }) => providerKeyVariable(id) === name);
    if (provider) return [hostOfProvider(providers, provider.id)].filter(mayCarryKeys);
    const words = name.toLowerCase().split('_');
    const named = known.filter((host) =>
      host.split(/[.:-]/).some((label) => words.includes(label) && !COMMON_WORDS.has(label)),
    );
    return (named.length > 0 || known.length > 1 ? named : known).filter(mayCarryKeys);
  };
  const offers = keyNames(plugin)
    .filter((name) => isPlainKey(plugin, name))
    .map((name) => ({ name, hosts: hostsFor(name) }))
    .filter(({ hosts }) => hosts.length > 0);
  return offers.length === 0 || (await whyNotBindable(subject, confinement)) ? [] : offers;
}

function isPlainKey({ settings, oauth }: Plugin, name: string): boolean {
  const field = settings.fields.find(({ variable }) => variable === name);
  // The plugin renews the tokens of a sign-in itself, and so sees them.
  const isRenewed = field && Object.values(oauth?.stores ?? {}).includes(field.key);
  return SENT_AS_IT_IS.test(name) && !USED_OTHERWISE.test(name) && field?.masked !== false && !isRenewed;
}

function knownHosts({ permissions }: Plugin, grants: readonly Grant[]): string[] {
  const granted = grants.filter(({ kind }) => kind === 'host' || kind === 'public-host').map(({ target }) => target);
  return [...new Set([...permissions.network.hosts, ...granted].map((host) => host.replace(/:443$/, '')))];
}

/** On another port of another machine, there is no telling whether the server has TLS. */
function mayCarryKeys(target: string): boolean {
  if (target.includes('*')) return false;
  const { host, port } = parseHostGrant(target);
  return isLoopback(host) ? port !== undefined : port === undefined;
}

function hostOfProvider(providers: Providers, id: ProviderId): string {
  const { hostname, port, protocol } = new URL(providers.status(id).baseUrl);
  const host = hostname.replace(/^\[|\]$/g, '');
  return formatHost({ host, port: Number(port) || (protocol === 'http:' ? 80 : undefined) });
}

function mayReach({ providers }: KeysDeps, { plugin, grants }: Instance, target: string): boolean {
  const { network } = plugin.permissions;
  const targetsOf = (wanted: Grant['kind']): string[] =>
    grants.flatMap(({ kind, target: granted }) => (kind === wanted ? granted : []));
  const policy = createAddressPolicy({
    hosts: [...network.hosts, ...targetsOf('public-host')],
    anyPublic: network.anyPublic !== undefined || network.asks === true || targetsOf('public-host').includes('*'),
    granted: [...targetsOf('host'), ...plugin.permissions.providers.map(({ id }) => hostOfProvider(providers, id))],
  });
  const { host, port = 443 } = parseHostGrant(target);
  return namesOf(host).some((name) => policy.allows(name, port));
}
