import { once } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** The head start that each address has on the next, as RFC 8305 advises. */
const HEAD_START_MS = 250;

/**
 * Connects to whichever address answers first, so that a dead IPv6 route costs a moment and a slow link still works.
 * Rejects with the error of the first address when none does.
 */
export async function dialFirst(
  addresses: readonly string[],
  dial: (address: string) => Socket,
  signal: AbortSignal,
): Promise<Socket> {
  const sockets: Socket[] = [];
  const attempts: Promise<Socket>[] = [];
  let winner: Socket | undefined;
  try {
    for (const address of addresses) {
      signal.throwIfAborted();
      // The listener stays, so that a reset before the caller has added its own cannot end the process.
      const socket = dial(address).on('error', () => {});
      const attempt = once(socket, 'connect', { signal }).then(() => socket);
      sockets.push(socket);
      attempts.push(attempt);
      const nextIsDue = Promise.race([attempt, sleep(HEAD_START_MS, undefined, { ref: false })]);
      winner = await Promise.any([...attempts, nextIsDue.catch(() => undefined)]);
      if (winner) return winner;
    }
    winner = await Promise.any(attempts);
    return winner;
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof AggregateError ? error.errors[0] : error;
  } finally {
    for (const socket of sockets) if (socket !== winner) socket.destroy();
  }
}
