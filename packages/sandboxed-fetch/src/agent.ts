import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { Dispatcher } from 'undici';
import { openSocket } from './open-socket.js';
import type { AddressPolicy } from './policy.js';

export interface GuardedAgent {
  dispatcher: Dispatcher;
  /** Ends every connection at once, those still being made too. */
  close(): Promise<void>;
}

/** A pool of connections whose only way to the network is the policy. */
export async function createGuardedAgent(policy: AddressPolicy): Promise<GuardedAgent> {
  // It is CommonJS, so once bundled it has only a default export.
  const { Agent } = (await import('undici')).default;
  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  const sockets = new Set<Socket>();
  const agent = new Agent({
    // An event stream or a long poll may be idle indefinitely.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(target, callback) {
      openSocket(policy, target, closed.signal).then(
        (socket) => {
          sockets.add(socket.once('close', () => sockets.delete(socket)));
          callback(null, socket);
        },
        (error: Error) => callback(error, null),
      );
    },
  });
  return {
    dispatcher: agent,
    async close() {
      closed.abort();
      const destroyed = agent.destroy();
      // The agent forgets a pool once one of its connections has failed, while others may still be in use.
      for (const socket of sockets) socket.destroy();
      await destroyed;
    },
  };
}
