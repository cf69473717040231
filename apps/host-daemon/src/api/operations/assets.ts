import { operation } from '../operation.js';
import { byId, flag, id, limit, name, path } from '../params.js';

export const ASSETS = [
  operation('assets.list', 'List assets, newest first', {
    params: { before: id.optional(), createdBy: id.optional(), limit },
  }),
  operation('assets.get', 'Show one asset', byId),
  operation('assets.add', 'Copy a file into the library', {
    params: { path, name: name.optional() },
    args: ['path'],
    cancellable: true,
  }),
  operation('assets.export', 'Copy an asset to a file', {
    params: { id, target: path, overwrite: flag },
    args: ['id', 'target'],
  }),
  operation('assets.remove', 'Delete an asset', byId),
];
