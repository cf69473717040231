import { randomUUID } from 'node:crypto';
import { type BoundKey, placeholderFor, whyUnfit } from '@plugyard/bound-keys/placeholder';
import { type Plugin, PlugyardError } from '@plugyard/core';
import { formatHost, isLoopback, parseHostGrant } from '@plugyard/sandboxed-fetch';
import { providerKeyVariable } from '../settings/providers.js';
import { declaredSecrets } from '../settings/secrets.js';
import type { Database } from '../store/database.js';
import type { InstanceRows } from '../store/instance-rows.js';
import type { Binding, Instance, StoredBinding } from './instance.js';

export function readBindings(rowsOf: InstanceRows): StoredBinding[] {
  const rows = rowsOf<{ name: string; hosts: string; seed: string }>('SELECT * FROM bindings ORDER BY name');
  return rows.map(({ name, hosts, seed }) => ({ name, hosts: JSON.parse(hosts) as string[], seed }));
}

/** Replaces the hosts of a key that is bound already. Its placeholder stays, since the plugin may have saved that. */
export function saveBinding(database: Database, instance: string, { name, hosts }: Binding): void {
  const sql = 'INSERT INTO bindings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET hosts = ?3';
  database.write(sql, instance, name, JSON.stringify(hosts), randomUUID());
}

export function removeBinding(database: Database, instance: string, name: string): void {
  database.write('DELETE FROM bindings WHERE instance = ? AND name = ?', instance, name);
}

/** The variables in which the plugin may be given a key: its own secrets, and those of its providers. */
export function keyNames(plugin: Plugin): string[] {
  return [...declaredSecrets({ plugin }), ...plugin.permissions.providers.map(({ id }) => providerKeyVariable(id))];
}

/** The bindings of the keys that this version takes. A remote server has none, since its code does not run here. */
export function bindingsOf({ bindings, plugin, package: installed }: Instance): StoredBinding[] {
  if (bindings.length === 0 || installed.traits.address !== undefined) return [];
  return bindings.filter(({ name }) => keyNames(plugin).includes(name));
}

export function boundKeysOf(instance: Instance, secrets: Record<string, string>): BoundKey[] {
  return bindingsOf(instance).flatMap(({ name, hosts, seed }) => {
    const key = secrets[name];
    return key ? { name, hosts, key, placeholder: placeholderFor(key, seed) } : [];
  });
}

/** Why the instance may not run with these keys, if one was changed to a value that cannot be bound. */
export function bindingBlocker(instance: string, keys: readonly BoundKey[]): PlugyardError | undefined {
  const unfit = keys.find(({ key }) => whyUnfit(key));
  if (!unfit) return undefined;
  return new PlugyardError('SETTING_INVALID', `${unfit.name} is bound, but ${whyUnfit(unfit.key)}.`, {
    hint: 'Check its value, or let the plugin have the key.',
    remedy: { action: 'unbind', instance, secret: unfit.name },
  });
}

/** One spelling of each host, without the default port. Throws `INPUT_INVALID`. */
export function parseBoundHosts(typed: readonly string[]): string[] {
  const invalid = (message: string, hint: string): never => {
    throw new PlugyardError('INPUT_INVALID', message, { hint });
  };
  if (typed.length === 0) invalid('No host was named.', 'Name the host of the API, such as api.example.com.');
  if (typed.some((text) => text.includes('/')))
    invalid(
      'A key is bound to a host, and not to an address.',
      'Leave out the scheme and the path, as in api.example.com.',
    );
  const hosts = typed.map(parseHostGrant).map(({ host, port }) => {
    if (host.startsWith('*')) invalid(`${host} stands for many hosts.`, 'Name each host that may get the key.');
    if (isLoopback(host) && port === undefined)
      invalid(`${host} needs a port.`, `Name the server's, as in ${formatHost({ host, port: 8080 })}.`);
    if (!isLoopback(host) && port === 80)
      invalid('A bound key is sent only over TLS, and port 80 has none.', 'Leave the port out for 443.');
    return formatHost({ host, port: port === 443 && !isLoopback(host) ? undefined : port });
  });
  return [...new Set(hosts)];
}
