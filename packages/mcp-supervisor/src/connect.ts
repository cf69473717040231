import { isJsonObject, type Launch, PlugyardError, STATELESS_REVISION } from '@plugyard/core';
import { METHOD_NOT_FOUND, RpcError, UNSUPPORTED_REVISION } from './errors.js';
import { Link } from './link.js';
import { type Era, OFFERED_REVISION } from './revisions.js';
import type { Session } from './session.js';
import { Wait } from './wait.js';
import type { Wire } from './wire.js';

/** Added to twice the time that a server took to refuse `initialize`, for a second try that it may well ignore. */
const SECOND_TRY_MS = 2000;

/**
 * Opens a session with `initialize`. A server that refuses it gets revision 2026-07-28, which has no such handshake,
 * on a second wire. Rejects with a `PlugyardError`, leaving no wire open.
 */
export async function connect(
  openWire: () => Wire | Promise<Wire>,
  launch: Launch,
  signal: AbortSignal,
  isStateless: boolean,
): Promise<Session> {
  async function attempt(era: Era, timeoutMs?: number): Promise<Session> {
    if (signal.aborted) throw new PlugyardError('CANCELLED', 'The start was cancelled.');
    const link = new Link(await openWire());
    try {
      return await new Wait('The MCP handshake', timeoutMs ?? link.wire.handshakeTimeoutMs, signal).for(async () => {
        // The SDK loads while the server starts.
        const { Session } = await import('./session.js');
        return new Session(link, era, launch).open();
      });
    } catch (error) {
      await link.stop(0);
      throw error;
    }
  }

  if (isStateless) return attempt('stateless');
  const startedAt = performance.now();
  try {
    return await attempt('handshake');
  } catch (refusal) {
    if (!(refusal instanceof RpcError)) throw refusal;
    const offered = offeredRevisions(refusal);
    if (!offered) {
      // The stateless revision lets a server refuse with any code.
      const failure = new PlugyardError('START_FAILED', `The server refused the MCP handshake: ${refusal.message}`);
      if (launch.plugin.channel) throw failure;
      return attempt('stateless', 2 * (performance.now() - startedAt) + SECOND_TRY_MS).catch((second: unknown) => {
        throw signal.aborted ? second : failure;
      });
    }
    if (launch.plugin.channel) throw channelNeedsHandshake(offered);
    if (offered.length > 0 && !offered.includes(STATELESS_REVISION)) throw noCommonRevision(offered, refusal);
    return attempt('stateless').catch((second: unknown) => {
      throw second instanceof RpcError ? noCommonRevision(offered, second) : second;
    });
  }
}

function noCommonRevision(offered: string[], refusal: RpcError): PlugyardError {
  const theirs = offered.length > 0 ? `asks for MCP revision ${offered.join(' or ')}` : 'names no MCP revision';
  return new PlugyardError(
    'PROTOCOL_UNSUPPORTED',
    `The server ${theirs}, and accepts neither ${OFFERED_REVISION} (or earlier) nor ${STATELESS_REVISION}: ${refusal.message}`,
    { hint: 'Update Plugyard, or use a version of the server that speaks one of those revisions.' },
  );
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
