import { request } from 'node:http';
import type { Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { type ErrorInfo, messageOf, PlugyardError } from '@plugyard/core';

const UPGRADE_TIMEOUT_MS = 20_000;

/** Opens a stream to the daemon's gateway, which then speaks MCP as on stdio. */
export function upgrade(url: string, token: string): Promise<Socket> {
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
