import { type Permissions, type Plugin, PlugyardError } from '@plugyard/core';
import type { CatalogEntry } from './entry.js';
import { mentionsNetwork } from './network-label.js';

/**
 * Throws `CATALOG_MISMATCH` when the package is another plugin or version than its entry, or asks for more than the
 * entry said. What the entry's format cannot carry is not compared: the owner sees that before consenting.
 */
export function checkAgainstEntry(plugin: Plugin, entry: CatalogEntry): void {
  const mismatch = (message: string): PlugyardError =>
    new PlugyardError('CATALOG_MISMATCH', message, {
      hint: 'Nothing was installed. Ask whoever keeps the catalog to replace the entry with the one that packing the plugin prints.',
    });
  if (plugin.id !== entry.id || plugin.version !== entry.version) {
    throw mismatch(
      `The catalog lists ${entry.id} ${entry.version}, and its package is ${plugin.id} ${plugin.version}.`,
    );
  }
  const unlisted = unlistedPermissions(plugin.permissions, entry.permissions);
  if (unlisted.length > 0) {
    throw mismatch(`The package of ${plugin.id} asks for more than its catalog entry says: ${unlisted.join(', ')}.`);
  }
}

/** The network is compared as it is in effect, since a Mosael manifest can get it without asking. */
function unlistedPermissions(asked: Permissions, { hosts, secrets, labels }: CatalogEntry['permissions']): string[] {
  const { network } = asked;
  const listsAnyHost = mentionsNetwork(labels ?? []);
  const isListed = (host: string): boolean => listsAnyHost || (hosts ?? []).some((listed) => covers(listed, host));
  return [
    network.anyPublic && !listsAnyHost ? [`any public host (${network.anyPublic})`] : [],
    network.hosts.filter((host) => !isListed(host)),
    secrets ? asked.secrets.filter((name) => !secrets.includes(name)).map((name) => `the secret ${name}`) : [],
    labels ? asked.labels.filter((label) => !labels.includes(label)) : [],
  ].flat();
}

function covers(listed: string, asked: string): boolean {
  const plain = (host: string): string => host.toLowerCase().replace(/\.$/, '');
  return listed.startsWith('*.') ? plain(asked).endsWith(plain(listed).slice(1)) : plain(asked) === plain(listed);
}
