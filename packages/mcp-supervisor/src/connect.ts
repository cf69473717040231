import { isJsonObject, PlugyardError, type RunObserver } from '@plugyard/core';
import { METHOD_NOT_FOUND, RpcError, UNSUPPORTED_REVISION } from './errors.js';
import { Exchange } from './exchange.js';
import { Session } from './session.js';
import { Wait } from './wait.js';
import type { Wire } from './wire.js';

/**
 * Opens a session with `initialize`. If the server wants revision 2026-07-28 instead, which has no such handshake,
 * it gets that on a second wire. Rejects with a `PlugyardError`, leaving no wire open.
 */
export async function connect(
  openWire: () => Wire | Promise<Wire>,
  observer: RunObserver,
  signal: AbortSignal,
): Promise<Session> {
  async function attempt(greeting: 'initialize' | 'discover'): Promise<Session> {
    if (signal.aborted) throw new PlugyardError('CANCELLED', 'The start was cancelled.');
    const exchange = new Exchange(await openWire());
    try {
      return await new Wait('The MCP handshake', exchange.wire.handshakeTimeoutMs, signal).for(async () => {
        const client = await import('./sdk-client.js'); // Loads while the server starts.
        // The SDK would only say "Connection closed", without the exit code and stderr.
        const died = exchange.ended.then((error) => Promise.reject(error));
        return new Session(exchange, observer, await Promise.race([died, client[greeting](exchange, observer)]));
      });
    } catch (error) {
      await exchange.close(0);
      throw error;
    }
  }

  try {
    return await attempt('initialize');
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    const offered = offeredRevisions(error);
    if (!offered) throw new PlugyardError('START_FAILED', `The server refused the MCP handshake: ${error.message}`);

    const { STATELESS_REVISION, noCommonRevision } = await import('./sdk-client.js');
    if (offered.length > 0 && !offered.includes(STATELESS_REVISION)) throw noCommonRevision(offered, error);
    return attempt('discover').catch((second: unknown) => {
      throw second instanceof RpcError ? noCommonRevision(offered, second) : second;
    });
  }
}

/** The revisions that a refusal of `initialize` names, which may be none. Absent if it has another reason. */
function offeredRevisions({ rpcCode, data }: RpcError): string[] | undefined {
  if (isJsonObject(data) && Array.isArray(data.supported)) {
    return data.supported.filter((revision) => typeof revision === 'string');
  }
  return rpcCode === UNSUPPORTED_REVISION || rpcCode === METHOD_NOT_FOUND ? [] : undefined;
}
