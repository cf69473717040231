import { z } from 'zod';
import { operation } from '../operation.js';
import { byName, name, pathOrUrl } from '../params.js';

export const SOURCES = [
  operation('sources.list', 'List the catalogs and indexes', {}),
  operation('sources.add', 'Add a catalog, an index or an MCP Registry', {
    params: { url: pathOrUrl, name: name.optional() },
    args: ['url'],
    cancellable: true,
  }),
  operation('sources.remove', 'Remove a source', byName),
  operation('plugins.search', 'Search the sources', {
    params: { text: z.string().optional(), page: z.int().min(1).max(60).optional() },
    args: ['text'],
    events: 'onProgress',
  }),
];
