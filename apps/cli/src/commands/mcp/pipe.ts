import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlugyardError } from '@plugyard/core';
import { type DaemonAddress, findDaemon } from '@plugyard/host-daemon/client';
import { startDetachedDaemon } from '../../start-daemon.js';
import { Relay } from './relay.js';
import { upgrade } from './upgrade.js';

const POLL_MS = 200;
/** How long a request waits for a daemon that someone else is restarting, before this process starts one. */
const RESTART_WAIT_MS = 2000;

/**
 * Joins stdin and stdout to the daemon's gateway, until stdin ends. If the daemon goes away, it connects to the next
 * one. It starts one only for a request, so that `plugyard stop` holds while the client is idle.
 */
export async function pipeToDaemon(home: string, path: string, signal: AbortSignal): Promise<void> {
  const connect = ({ url, token }: DaemonAddress): Promise<Socket> =>
    upgrade(`${url}${path}`, process.env.PLUGYARD_TOKEN || token);
  const first = await connect((await findDaemon(home)) ?? (await startDetachedDaemon(home, signal)));
  const relay = new Relay(signal);

  async function reconnect(): Promise<Socket | undefined> {
    for (let waitedMs = 0; !relay.isDone; waitedMs += relay.isWaiting ? POLL_MS : 0) {
      const daemon = await (waitedMs < RESTART_WAIT_MS ? findDaemon(home) : startDetachedDaemon(home, signal));
      try {
        if (daemon) return await connect(daemon);
      } catch (error) {
        // A refused token is final, whereas a daemon may be found just as it stops.
        if (!(error instanceof PlugyardError) || error.code !== 'DAEMON_UNAVAILABLE') throw error;
      }
      await sleep(POLL_MS);
    }
    return undefined;
  }

  try {
    for (let socket: Socket | undefined = first; socket; socket = await reconnect()) await relay.through(socket);
  } finally {
    process.stdin.destroy();
  }
}
