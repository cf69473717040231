import type { Watch } from '@plugyard/host';
import { z } from 'zod';
import { operation, type Request } from './operation.js';
import { flag, id, limit, locale, name, names, path } from './params.js';
import * as shapes from './shapes.js';

const source = z
  .string()
  .describe('A folder, an archive, a URL, github:OWNER/REPO or the id of a plugin in a catalog.');
const grantParams = { id, hosts: names, read: names, write: names, hostNetwork: flag };
const watch = ({ signal, emit }: Request): Watch => ({ signal, onProgress: emit });

export const PLUGIN_OPERATIONS = {
  'plugins.list': operation(
    'List every instance, and what Scan found',
    {},
    z.array(z.union([shapes.summary, shapes.brokenFolder])),
    (_, { api }) => api.plugins.list(),
  ),
  'plugins.info': operation("Show a plugin's permissions, settings and tools", { id }, shapes.info, ({ id }, { api }) =>
    api.plugins.info(id),
  ),
  'plugins.logs': operation(
    'Read what a plugin has logged',
    { id, limit },
    z.array(shapes.logEntry),
    ({ id, limit }, { api }) => api.plugins.logs(id, { limit }),
  ),
  'plugins.search': operation(
    'Search the sources',
    { text: z.string().optional() },
    shapes.searchResult,
    ({ text }, request) => request.api.plugins.search(text, watch(request)),
  ),
  'plugins.scan': operation(
    'Look for new and changed folders in the plugins folder',
    {},
    shapes.scanReport,
    (_, request) => request.api.plugins.scan(watch(request)),
  ),
  'plugins.preview': operation(
    'Fetch and check a plugin, and run none of it',
    { source, from: name.optional(), cwd: path.optional(), locale },
    shapes.preview,
    ({ source, ...options }, request) => request.api.plugins.preview(source, { ...options, ...watch(request) }),
  ),
  'plugins.previewUpdate': operation(
    'Preview an update, or give null if there is none',
    { id },
    shapes.preview.nullable(),
    ({ id }, request) => request.api.plugins.previewUpdate(id, watch(request)),
  ),
  'plugins.previewScanned': operation(
    'Preview a folder that awaits consent, or give null',
    { id },
    shapes.preview.nullable(),
    ({ id }, request) => request.api.plugins.previewScanned(id, watch(request)),
  ),
  'plugins.install': operation(
    "Install a source, or a preview's ticket. This is the consent",
    { source: z.union([source, z.strictObject({ ticket: id })]), unconfined: flag, start: flag, cwd: path.optional() },
    shapes.outcome,
    ({ source, ...options }, request) => request.api.plugins.install(source, { ...options, ...watch(request) }),
  ),
  'plugins.discard': operation('Drop a preview', { ticket: id }, shapes.nothing, ({ ticket }, { api }) =>
    api.plugins.discard(ticket).then(() => null),
  ),
  'plugins.update': operation(
    'Install an update that asks for nothing more',
    { id },
    shapes.outcome.nullable(),
    ({ id }, request) => request.api.plugins.update(id, watch(request)),
  ),
  'plugins.rollback': operation('Go back to the previous version', { id }, shapes.summary, ({ id }, request) =>
    request.api.plugins.rollback(id, watch(request)),
  ),
  'plugins.uninstall': operation(
    'Remove a plugin',
    { id, purge: flag },
    z.object({ id, purged: z.boolean() }),
    ({ id, purge }, { api }) => api.plugins.uninstall(id, { purge }),
  ),
  'plugins.enable': operation(
    'Turn a plugin on',
    { id, unconfined: flag },
    shapes.outcome,
    ({ id, unconfined }, request) => request.api.plugins.enable(id, { unconfined, ...watch(request) }),
  ),
  'plugins.disable': operation('Turn a plugin off', { id }, shapes.summary, ({ id }, { api }) =>
    api.plugins.disable(id),
  ),
  'plugins.grant': operation('Allow a host or a folder', grantParams, shapes.grants, ({ id, ...grants }, { api }) =>
    api.plugins.grant(id, grants),
  ),
  'plugins.revoke': operation('Take a grant back', grantParams, shapes.grants, ({ id, ...grants }, { api }) =>
    api.plugins.revoke(id, grants),
  ),
  'plugins.setRemote': operation(
    "Run a plugin's tools on the workers, or here",
    { id, remote: z.boolean() },
    shapes.info,
    ({ id, remote }, { api }) => api.plugins.setRemote(id, remote),
  ),

  'instances.list': operation(
    'List instances',
    { plugin: id.optional() },
    z.array(shapes.summary),
    ({ plugin }, { api }) => api.instances.list(plugin),
  ),
  'instances.add': operation('Add an instance', { plugin: id, name }, shapes.summary, ({ plugin, name }, { api }) =>
    api.instances.add(plugin, name),
  ),
  'instances.remove': operation('Delete an instance with its data', { id }, shapes.summary, ({ id }, { api }) =>
    api.instances.remove(id),
  ),

  'sources.list': operation('List the catalogs and indexes', {}, z.array(shapes.source), (_, { api }) =>
    api.sources.list(),
  ),
  'sources.add': operation(
    'Add a catalog or an index',
    { url: name, name: name.optional() },
    shapes.source.extend({ skipped: z.array(z.string()) }),
    ({ url, name }, { api, signal }) => api.sources.add(url, { name, signal }),
  ),
  'sources.remove': operation('Remove a source', { name }, shapes.source, ({ name }, { api }) =>
    api.sources.remove(name),
  ),
};
