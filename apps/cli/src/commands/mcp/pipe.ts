import { request } from 'node:http';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { type ErrorInfo, messageOf, PlugyardError } from '@plugyard/core';
import { findDaemon } from '@plugyard/host-daemon/client';
import { startDetachedDaemon } from '../../start-daemon.js';

const UPGRADE_TIMEOUT_MS = 20_000;

/** Joins stdin and stdout to the daemon's gateway. It reads none of the bytes: the daemon speaks the protocol. */
export async function pipeToDaemon(home: string, path: string, signal: AbortSignal): Promise<void> {
  const daemon = (await findDaemon(home)) ?? (await startDetachedDaemon(home, signal));
  const socket = await upgrade(`${daemon.url}${path}`, process.env.PLUGYARD_TOKEN || daemon.token);
  const hangUp = (): void => void socket.resetAndDestroy();
  signal.addEventListener('abort', hangUp);
  if (signal.aborted) hangUp();
  process.stdout.on('error', hangUp);

  process.stdin.pipe(socket).pipe(process.stdout);
  await new Promise((closed) => socket.on('error', () => {}).on('close', closed));
  process.stdin.destroy();
  if (process.stdin.readableEnded || signal.aborted) return;
  throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon has stopped, or has revoked this token.', {
    hint: 'Restart this server in your MCP client. A call that was under way may have run: see "plugyard calls".',
  });
}

function upgrade(url: string, token: string): Promise<Socket> {
  const headers = { authorization: `Bearer ${token}`, connection: 'Upgrade', upgrade: 'mcp-stdio' };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { headers, agent: false, timeout: UPGRADE_TIMEOUT_MS });
    outgoing.on('upgrade', (_, socket, head) => {
      socket.setTimeout(0).setNoDelay().unshift(head);
      resolve(socket);
    });
    outgoing.on('response', (refusal) => {
      json(refusal)
        .then((body) => reject(PlugyardError.from((body as { error: ErrorInfo }).error)))
        .catch(reject);
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error('it does not answer')));
    outgoing.on('error', (error) => {
      reject(new PlugyardError('DAEMON_UNAVAILABLE', `The daemon cannot be reached: ${messageOf(error)}.`));
    });
    outgoing.end();
  });
}
