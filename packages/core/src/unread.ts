import { PlugyardError } from './errors.js';
import { formatBytes } from './text.js';

const MAX_UNREAD_BYTES = 100e6;

/** Call it before more is sent to a plugin, with what it has not read yet. That would otherwise pile up in the host. */
export function requireReading(unreadBytes: number): void {
  if (unreadBytes <= MAX_UNREAD_BYTES) return;
  throw new PlugyardError('BUSY', `The plugin has not read the last ${formatBytes(unreadBytes)} that it was sent.`, {
    hint: 'Try again once it has caught up. If it is stuck, turn it off and on.',
  });
}
