import { operation } from '../operation.js';
import { flag, path } from '../params.js';

export const BACKUPS = [
  operation('backups.save', 'Write the whole home to one file', {
    params: { file: path, overwrite: flag },
    args: ['file'],
    events: 'onProgress',
  }),
  operation('backups.restore', 'Fill an empty home from a backup', {
    params: { file: path },
    args: ['file'],
    events: 'onProgress',
  }),
];
