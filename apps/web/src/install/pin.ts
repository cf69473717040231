import { refresh } from '../api/queries.js';
import { client } from '../api/request.js';

/** Pins a new server that marks no tool as read-only. That allows nothing, so it needs no consent. */
export async function pinIfPlain(id: string): Promise<void> {
  try {
    const { isFirst, isDue, stamp, tools } = await client.call('reviews.get', { id });
    if (isFirst && !isDue && tools.length > 0) await client.call('reviews.accept', { id, stamp });
  } catch {
    // A server that cannot list its tools shows why in its status.
  }
  refresh();
}
