import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, cwd, flag, grants, id, locale, name, names, texts } from '../params.js';

const source = z
  .string()
  .describe('A folder, an archive, a URL, github:OWNER/REPO or the id of a plugin in a catalog.');
const byIdWithProgress = { ...byId, events: 'onProgress' } as const;

const text = z.string().optional();
const lock = text.describe('What plugins.lock gave, to install exactly those versions again.');
const server = z.strictObject({
  id,
  description: text,
  command: text,
  args: names,
  env: texts.optional(),
  cwd: text,
  url: text,
  headers: texts.optional(),
  inputs: z
    .record(z.string(), z.strictObject({ description: text, secret: flag, optional: flag, default: text }))
    .optional(),
});
const addParams = { server, ...grants, values: texts.optional(), offers: flag, lock, cwd, locale };

export const INSTALLS = [
  operation('plugins.preview', 'Fetch and check a plugin, and run none of it', {
    params: { source, from: name.optional(), unlisted: flag, cwd, locale, lock },
    args: ['source'],
    events: 'onProgress',
  }),
  operation('plugins.previewAdd', "Pin an MCP server's command line or address, and run none of it", {
    params: addParams,
    args: ['server'],
    events: 'onProgress',
  }),
  operation('plugins.add', 'Add an MCP server by its command line or its address. This is the consent', {
    params: { ...addParams, unconfined: flag, bind: flag, start: flag },
    args: ['server'],
    events: 'onProgress',
  }),
  operation('plugins.lock', "Read the lock file of a plugin's pinned launcher, or return null", byId),
  operation('plugins.previewUpdate', 'Preview an update, or return null if there is none', byIdWithProgress),
  operation('plugins.previewScanned', 'Preview a folder that awaits consent, or return null', byIdWithProgress),
  operation('plugins.install', "Install a source, or a preview's ticket. This is the consent", {
    params: { source: z.union([source, z.object({ ticket: id })]), unconfined: flag, bind: flag, start: flag, cwd },
    args: ['source'],
    events: 'onProgress',
  }),
  operation('plugins.discard', 'Drop a preview', { params: { ticket: id }, args: ['ticket'] }),
  operation('plugins.update', 'Install an update that needs no new permission', byIdWithProgress),
  operation('plugins.previewRollback', 'Show what going back to the previous version would change', byId),
  operation('plugins.rollback', 'Go back to the previous version', byIdWithProgress),
  operation('plugins.uninstall', 'Remove a plugin', { params: { id, purge: flag }, args: ['id'] }),
  operation('plugins.scan', 'Look for new and changed folders in the plugins folder', { events: 'onProgress' }),
];
