import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Client,
  type JSONRPCMessage,
  PROTOCOL_VERSION_META_KEY,
  type Transport,
} from '@modelcontextprotocol/client';
import { isJsonObject, messageOf, PlugyardError, type RunObserver, STATELESS_REVISION } from '@plugyard/core';
import { RpcError } from './errors.js';
import type { Exchange } from './exchange.js';
import { CLIENT_INFO, OFFERED_REVISION } from './initialize.js';
import { hearServer } from './server-messages.js';

const SUBSCRIBE_TIMEOUT_MS = 5000;
/** The caller has the deadline. This is the longest timer that Node takes. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };

/**
 * The opening of revision 2026-07-28. A refusal is an `RpcError`.
 * Resolves with a function that subscribes to tool changes again, if the server has dropped the subscription.
 */
export async function discover(exchange: Exchange, observer: RunObserver): Promise<() => Promise<void>> {
  const log = (text: unknown): void => observer.log('debug', messageOf(text));
  const client = new Client(CLIENT_INFO, {
    versionNegotiation: { mode: { pin: STATELESS_REVISION } },
    logger: { debug: log, warn: log },
  });
  client.onerror = log;
  await client.connect(transportOver(exchange, observer), NO_TIMEOUT).catch((error: Error) => {
    throw error.cause instanceof PlugyardError ? error.cause : new RpcError(error.message);
  });
  exchange.envelope = {
    [PROTOCOL_VERSION_META_KEY]: STATELESS_REVISION,
    [CLIENT_INFO_META_KEY]: CLIENT_INFO,
    [CLIENT_CAPABILITIES_META_KEY]: {},
  };

  // In this revision a server tells only its subscribers that its tools have changed.
  let shouldSubscribe = client.getServerCapabilities()?.tools?.listChanged === true;
  async function keepSubscribed(): Promise<void> {
    if (!shouldSubscribe) return;
    shouldSubscribe = false;
    try {
      const { closed } = await client.listen({ toolsListChanged: true }, { timeout: SUBSCRIBE_TIMEOUT_MS });
      void closed.then(() => (shouldSubscribe = true));
    } catch (error) {
      observer.log('warn', `The server will not report changes to its tools: ${messageOf(error)}`);
    }
  }
  await keepSubscribed();
  return keepSubscribed;
}

export function noCommonRevision(offered: string[], refusal: RpcError): PlugyardError {
  const theirs = offered.length > 0 ? `asks for MCP revision ${offered.join(' or ')}` : 'names no MCP revision';
  return new PlugyardError(
    'PROTOCOL_UNSUPPORTED',
    `The server ${theirs}, and accepts neither ${OFFERED_REVISION} (or earlier) nor ${STATELESS_REVISION}: ${refusal.message}`,
    { hint: 'Update Plugyard, or use a version of the server that speaks one of those revisions.' },
  );
}

/** The SDK's view of an exchange. */
function transportOver(exchange: Exchange, observer: RunObserver): Transport {
  const { wire } = exchange;
  const transport: Transport = {
    hasPerRequestStream: wire.isHttp,
    setProtocolVersion: (revision) => wire.setRevision?.(revision),
    async start() {
      exchange.start((message) => {
        if (!hearServer(message, wire, observer))
          transport.onmessage?.({ ...message, jsonrpc: '2.0' } as JSONRPCMessage);
      });
      void exchange.ended.then(() => transport.onclose?.());
    },
    async send(message, options) {
      if (!('id' in message && 'method' in message) || message.method === 'subscriptions/listen')
        return wire.send(message, options);
      // The SDK counts from 0, which servers that test `if (message.id)` take for a notification.
      const answer = await exchange.request(message.method, message.params ?? {});
      transport.onmessage?.({ jsonrpc: '2.0', id: message.id, result: isJsonObject(answer) ? answer : {} });
    },
    // The exchange outlives a failed handshake just long enough for its owner to close it.
    close: async () => {},
  };
  return transport;
}
