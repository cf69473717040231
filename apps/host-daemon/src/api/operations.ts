import type { z } from 'zod';
import { CHAT_OPERATIONS } from '../chat/operations.js';
import { BROWSE_OPERATIONS } from './browse-operations.js';
import { CALL_OPERATIONS } from './call-operations.js';
import { PLUGIN_OPERATIONS } from './plugin-operations.js';
import { SETTING_OPERATIONS } from './setting-operations.js';
import { WORKER_OPERATIONS } from './worker-operations.js';

/** `group.name` is served as `POST /api/group/name`, with its parameters as a JSON object. */
export const OPERATIONS = {
  ...PLUGIN_OPERATIONS,
  ...CALL_OPERATIONS,
  ...SETTING_OPERATIONS,
  ...BROWSE_OPERATIONS,
  ...CHAT_OPERATIONS,
  ...WORKER_OPERATIONS,
};

export type OperationName = keyof typeof OPERATIONS;
export type ParamsOf<Name extends OperationName> = z.input<(typeof OPERATIONS)[Name]['params']>;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]['run']>>;

export function pathOf(name: string): string {
  return `/api/${name.replace('.', '/')}`;
}
