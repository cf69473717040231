import type { Deps } from '../options.js';
import type { Journal } from './journal.js';
import type { ChannelState } from './wire.js';

const SUSTAINED_UPTIME_MS = 60_000;
const MAX_SHORT_CONNECTIONS = 6;
/** Stored, so that the owner is told only once about a plugin that reports `logged-out` at every start. */
export const KNOWN_LOGGED_OUT_KEY = 'known-logged-out';

/**
 * Returns the watcher of a link's states that tells the owner, once, when the link will not come back by itself.
 * `stopped` says that the host ended the plugin, as it does for each new setting, which is no fault of the link.
 */
export function watchHealth({ id, clock, onEvent }: Deps, journal: Journal): (state: ChannelState | 'stopped') => void {
  const advice = { hint: 'Link it again.', remedy: { action: 'pair', instance: id } } as const;
  let connectedAt: number | undefined;
  // A dropped connection and a dead process count towards the same limit.
  let shortConnections = 0;

  return (state) => {
    if (state === 'stopped') connectedAt = undefined;
    if (state === 'connected') {
      if (connectedAt === undefined) journal.write({ [KNOWN_LOGGED_OUT_KEY]: undefined });
      connectedAt ??= clock.now();
      return;
    }
    if (state === 'logged-out' && !journal.get(KNOWN_LOGGED_OUT_KEY)) {
      journal.write({ [KNOWN_LOGGED_OUT_KEY]: true });
      onEvent({
        type: 'link-lost',
        reason: state,
        error: { code: 'NEEDS_SETUP', message: `${id} was logged out.`, ...advice },
      });
    }
    if (connectedAt === undefined) return;
    shortConnections = clock.now() - connectedAt < SUSTAINED_UPTIME_MS ? shortConnections + 1 : 0;
    connectedAt = undefined;
    if (shortConnections === MAX_SHORT_CONNECTIONS) {
      const message = `${id} lost its connection ${shortConnections} times in a row. Another program may be using its account.`;
      onEvent({ type: 'link-lost', reason: 'unstable', error: { code: 'NETWORK_FAILED', message, ...advice } });
    }
  };
}
