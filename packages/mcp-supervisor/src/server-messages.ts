import { isJsonObject, type JsonObject, type RunObserver } from '@plugyard/core';
import { METHOD_NOT_FOUND } from './errors.js';
import type { Wire } from './wire.js';

/** Deals with what a server sends of its own accord. Says whether the message was one of those. */
export function hearServer({ id, method, params }: JsonObject, wire: Wire, observer: RunObserver): boolean {
  if (method === 'notifications/tools/list_changed') {
    observer.changed();
  } else if (method === 'notifications/message') {
    const data = isJsonObject(params) ? (params.data ?? null) : null;
    observer.log('debug', typeof data === 'string' ? data : JSON.stringify(data));
  } else if (method !== undefined && id !== undefined && id !== null) {
    const answer =
      method === 'ping' ? { result: {} } : { error: { code: METHOD_NOT_FOUND, message: 'Method not found' } };
    // A server that cannot be answered has gone, which the wire reports by itself.
    wire.send({ jsonrpc: '2.0', id, ...answer }).catch(() => {});
  } else {
    return false;
  }
  return true;
}
