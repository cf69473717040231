import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, flag, grants, id, limit, name, path, settingValue } from '../params.js';

export const PLUGINS = [
  operation('plugins.list', 'List every instance, and what Scan found', {}),
  operation('plugins.info', "Show a plugin's permissions, settings and tools", byId),
  operation('plugins.logs', 'Read what a plugin has logged', { params: { id, limit }, args: ['id'] }),
  operation('plugins.enable', 'Turn a plugin on', {
    params: { id, unconfined: flag, start: flag, cwd: path.optional() },
    args: ['id'],
    events: 'onProgress',
  }),
  operation('plugins.disable', 'Turn a plugin off', {
    params: { id, reason: z.string().optional().describe('Shown to the owner beside its status.') },
    args: ['id'],
  }),
  operation('plugins.grant', 'Allow a host or a folder', { params: { id, ...grants }, args: ['id'] }),
  operation('plugins.revoke', 'Revoke a grant', { params: { id, ...grants }, args: ['id'] }),
  operation('plugins.setLimit', "Override one of the home's limits for a plugin", {
    params: { id, key: name, value: settingValue },
    args: ['id', 'key', 'value'],
  }),
  operation('plugins.setRemote', "Run a plugin's tools on the workers, or here", {
    params: { id, remote: z.boolean() },
    args: ['id', 'remote'],
  }),

  operation('instances.list', 'List instances', { params: { plugin: id.optional() }, args: ['plugin'] }),
  operation('instances.add', 'Add an instance', { params: { plugin: id, name }, args: ['plugin', 'name'] }),
  operation('instances.remove', 'Delete an instance with its data', byId),
];
