import { PlugyardError } from '@plugyard/core';
import type { Catalog } from '../catalog/catalog.js';
import type { ServedTool } from '../catalog/tool-table.js';
import type { Registry } from '../instances/registry.js';
import type { Listing } from '../lifecycle/listing.js';

/** All of one instance's tools, or those that match a pattern. One that cannot run now counts with its last list. */
export async function toolsMatching(
  { registry, listing, catalog }: { registry: Registry; listing: Listing; catalog: Catalog },
  idOrPattern: string,
): Promise<ServedTool[]> {
  const only = idOrPattern.includes('*') ? undefined : registry.get(idOrPattern);
  const pieces = only ? ['', ''] : idOrPattern.split(/\*+/);
  const pattern = new RegExp(`^${pieces.map((piece) => piece.replace(/[^\w-]/g, '\\$&')).join('.*')}$`);
  const [start = ''] = pieces;
  const mayMatch = (head: string): boolean => head.startsWith(start) || start.startsWith(head);
  const instances = only ? [only] : registry.all().filter(({ prefix }) => mayMatch(`${prefix}__`));
  await Promise.all(instances.map((instance) => listing.read(instance, { waits: true })));
  const tools = instances.flatMap((instance) => catalog.toolsOf(instance)?.tools ?? []);
  const matching = tools.filter(({ tool }) => pattern.test(tool.name));
  if (matching.length > 0) return matching;
  const message = only ? `${only.id} has listed no tools.` : `No tool matches ${JSON.stringify(idOrPattern)}.`;
  throw new PlugyardError('NOT_FOUND', message, {
    hint: only ? 'It may not have run yet.' : 'A pattern matches whole names, as ID__get_* or *__search does.',
    remedy: only ? { action: 'inspect', instance: only.id } : { action: 'list-tools' },
  });
}
