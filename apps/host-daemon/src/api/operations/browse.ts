import { z } from 'zod';
import { operation } from '../operation.js';
import { callFilters, flag, id, limit, locale, name } from '../params.js';

const paging = { text: z.string().optional(), offset: z.int().nonnegative().optional(), limit, locale };

export const BROWSE = [
  operation('browse.installed', 'List a page of what Scan found and of the instances', {
    params: { ...paging, only: z.enum(['on', 'attention', 'off', 'updates']).optional() },
  }),
  operation('browse.plugin', "Show a plugin in the reader's language", { params: { id, locale }, args: ['id'] }),
  operation('browse.readme', "Read a plugin's README, or return null", { params: { id, locale }, args: ['id'] }),
  operation('browse.picture', "Read a picture in a plugin's package", {
    params: { id, path: name },
    args: ['id', 'path'],
  }),
  operation('browse.tools', 'List a page of tools, and start nothing', {
    params: { ...paging, instance: id.optional() },
  }),
  operation('browse.market', 'List a page of what the sources offer', {
    params: { ...paging, source: name.optional(), refresh: flag },
  }),
  operation('browse.updates', 'List the plugins that are known to have a later version', {
    params: { locale, refresh: flag },
  }),
  operation('browse.activity', 'Show the volume and latency of the newest calls', { params: callFilters }),
  operation('browse.callers', 'List the callers in the call log', {}),
];
