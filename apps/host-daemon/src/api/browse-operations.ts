import { z } from 'zod';
import { operation } from './operation.js';
import { flag, id, limit, locale, name } from './params.js';
import * as shapes from './shapes.js';

const paging = { text: z.string().optional(), offset: z.int().nonnegative().optional(), limit, locale };

export const BROWSE_OPERATIONS = {
  'browse.installed': operation(
    'Give a page of the instances, after what Scan found',
    { ...paging, only: z.enum(['on', 'attention', 'off', 'updates']).optional() },
    shapes.installedPage,
    (query, { api }) => api.browse.installed(query),
  ),
  'browse.plugin': operation(
    "Show a plugin in the reader's language",
    { id, locale },
    shapes.info,
    ({ id, locale }, { api }) => api.browse.plugin(id, { locale }),
  ),
  'browse.readme': operation(
    "Read a plugin's README, or give null",
    { id, locale },
    shapes.readme.nullable(),
    ({ id, locale }, { api }) => api.browse.readme(id, { locale }),
  ),
  'browse.picture': operation(
    "Read a picture of a plugin's package",
    { id, path: name },
    shapes.image,
    ({ id, path }, { api }) => api.browse.picture(id, path),
  ),
  'browse.tools': operation(
    'Give a page of tools, and start nothing',
    { ...paging, instance: id.optional() },
    shapes.pageOf(shapes.toolStatus),
    (query, { api }) => api.browse.tools(query),
  ),
  'browse.market': operation(
    'Give a page of what the sources list',
    { ...paging, source: name.optional(), refresh: flag },
    shapes.marketPage,
    (query, { api }) => api.browse.market(query),
  ),
  'browse.updates': operation(
    'List the plugins whose catalog has a later version',
    { locale, refresh: flag },
    z.array(z.object({ plugin: id, version: name })),
    (options, { api }) => api.browse.updates(options),
  ),
  'browse.activity': operation(
    'Give the volume and latency of the newest calls',
    { instance: id.optional(), tool: name.optional(), failed: flag },
    shapes.activity,
    (query, { api }) => api.browse.activity(query),
  ),
};
