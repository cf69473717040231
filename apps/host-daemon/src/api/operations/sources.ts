import { z } from 'zod';
import { operation } from '../operation.js';
import { byName, name, pathOrUrl } from '../params.js';

export const SOURCES = [
  operation('sources.list', 'List the catalogs and indexes', {}),
  operation('sources.add', 'Add a catalog or an index', {
    params: { url: pathOrUrl, name: name.optional() },
    args: ['url'],
    cancellable: true,
  }),
  operation('sources.remove', 'Remove a source', byName),
  operation('plugins.search', 'Search the sources', {
    params: { text: z.string().optional() },
    args: ['text'],
    events: 'onProgress',
  }),
];
