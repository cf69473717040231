import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, cwd, flag, id, locale, name } from '../params.js';

const source = z
  .string()
  .describe('A folder, an archive, a URL, github:OWNER/REPO or the id of a plugin in a catalog.');
const byIdWithProgress = { ...byId, events: 'onProgress' } as const;

export const INSTALLS = [
  operation('plugins.preview', 'Fetch and check a plugin, and run none of it', {
    params: { source, from: name.optional(), cwd, locale },
    args: ['source'],
    events: 'onProgress',
  }),
  operation('plugins.previewUpdate', 'Preview an update, or return null if there is none', byIdWithProgress),
  operation('plugins.previewScanned', 'Preview a folder that awaits consent, or return null', byIdWithProgress),
  operation('plugins.install', "Install a source, or a preview's ticket. This is the consent", {
    params: { source: z.union([source, z.object({ ticket: id })]), unconfined: flag, start: flag, cwd },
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
