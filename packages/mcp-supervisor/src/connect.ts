import { isJsonObject, type Launch, PlugyardError, STATELESS_REVISION } from '@plugyard/core';
import { CHANNEL_CAPABILITIES, ChannelPeer } from './channel-peer.js';
import { METHOD_NOT_FOUND, RpcError, UNSUPPORTED_REVISION } from './errors.js';
import { Exchange } from './exchange.js';
import { initialize } from './initialize.js';
import { Session } from './session.js';
import { Wait } from './wait.js';
import type { Wire } from './wire.js';

/**
 * Opens a session with `initialize`. If the server wants revision 2026-07-28 instead, which has no such handshake,
 * it gets that on a second wire. Rejects with a `PlugyardError`, leaving no wire open.
 */
export async function connect(
  openWire: () => Wire | Promise<Wire>,
  launch: Launch,
  signal: AbortSignal,
): Promise<Session> {
  const { plugin, observer } = launch;
  async function attempt(greet: (exchange: Exchange) => Promise<(() => Promise<void>) | undefined>): Promise<Session> {
    if (signal.aborted) throw new PlugyardError('CANCELLED', 'The start was cancelled.');
    const exchange = new Exchange(await openWire());
    const peer = plugin.channel && new ChannelPeer(exchange, observer);
    try {
      return await new Wait('The MCP handshake', exchange.wire.handshakeTimeoutMs, signal).for(async () => {
        // The SDK would only say "Connection closed", without the exit code and stderr.
        const died = exchange.ended.then((error) => Promise.reject(error));
        return new Session(exchange, observer, await Promise.race([died, greet(exchange)]), peer);
      });
    } catch (error) {
      await exchange.close(0);
      throw error;
    }
  }

  try {
    return await attempt((exchange) => initialize(exchange, launch, plugin.channel && CHANNEL_CAPABILITIES));
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    const offered = offeredRevisions(error);
    if (!offered) throw new PlugyardError('START_FAILED', `The server refused the MCP handshake: ${error.message}`);
    if (plugin.channel) throw channelNeedsHandshake(offered);

    const { discover, noCommonRevision } = await import('./discover.js');
    if (offered.length > 0 && !offered.includes(STATELESS_REVISION)) throw noCommonRevision(offered, error);
    return attempt((exchange) => discover(exchange, observer)).catch((second: unknown) => {
      throw second instanceof RpcError ? noCommonRevision(offered, second) : second;
    });
  }
}

function channelNeedsHandshake(offered: string[]): PlugyardError {
  const asked = offered.length > 0 ? ` and asks for MCP revision ${offered.join(' or ')}` : '';
  return new PlugyardError(
    'PROTOCOL_UNSUPPORTED',
    `The plugin declares a channel, but its server refuses \`initialize\`${asked}. A channel needs that handshake: without it, a server cannot send the host messages of its own.`,
    { hint: 'Its author must have it accept revision 2025-11-25 or an earlier one.' },
  );
}

/** The revisions that a refusal of `initialize` names, which may be none. Absent if it has another reason. */
function offeredRevisions({ rpcCode, data }: RpcError): string[] | undefined {
  if (isJsonObject(data) && Array.isArray(data.supported)) {
    return data.supported.filter((revision) => typeof revision === 'string');
  }
  return rpcCode === UNSUPPORTED_REVISION || rpcCode === METHOD_NOT_FOUND ? [] : undefined;
}
