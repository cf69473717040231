import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  Client,
  type ClientOptions,
  type JSONRPCMessage,
  LATEST_PROTOCOL_VERSION,
  PROTOCOL_VERSION_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from '@modelcontextprotocol/client';
import {
  HOST_VERSIONS,
  isJsonObject,
  type JsonObject,
  messageOf,
  PlugyardError,
  type RunObserver,
  truncate,
} from '@plugyard/core';
import { RpcError, UNSUPPORTED_REVISION } from './errors.js';
import type { Exchange } from './exchange.js';

export const STATELESS_REVISION = '2026-07-28';

const CLIENT_INFO = { name: 'plugyard', version: HOST_VERSIONS.mercury };
const SUBSCRIBE_TIMEOUT_MS = 5000;
/** The caller has the deadline. This is the longest timer that Node takes. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };
const MAX_LOG_LENGTH = 2000;

/** The handshake of every revision up to 2025-11-25. A refusal is an `RpcError`. */
export async function initialize(
  exchange: Exchange,
  observer: RunObserver,
  capabilities: ClientOptions['capabilities'],
): Promise<undefined> {
  await createClient(observer, { capabilities }).connect(transportOver(exchange), NO_TIMEOUT);
}

/**
 * The opening of revision 2026-07-28. A refusal is an `RpcError`.
 * Resolves with a function that subscribes to tool changes again, if the server has dropped the subscription.
 */
export async function discover(exchange: Exchange, observer: RunObserver): Promise<() => Promise<void>> {
  const client = createClient(observer, { versionNegotiation: { mode: { pin: STATELESS_REVISION } } });
  await client.connect(transportOver(exchange), NO_TIMEOUT).catch((error: Error) => {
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
    `The server ${theirs}, and accepts neither ${LATEST_PROTOCOL_VERSION} (or earlier) nor ${STATELESS_REVISION}: ${refusal.message}`,
    { hint: 'Update Plugyard, or use a version of the server that speaks one of those revisions.' },
  );
}

function createClient(observer: RunObserver, options: ClientOptions): Client {
  const log = (text: unknown): void => observer.log('debug', truncate(messageOf(text), MAX_LOG_LENGTH));
  const client = new Client(CLIENT_INFO, { ...options, logger: { debug: log, warn: log } });
  client.onerror = log;
  client.setNotificationHandler('notifications/tools/list_changed', () => observer.changed());
  client.setNotificationHandler('notifications/message', ({ params: { data } }) =>
    log(typeof data === 'string' ? data : JSON.stringify(data)),
  );
  return client;
}

/** The SDK's view of an exchange. */
function transportOver(exchange: Exchange): Transport {
  const { wire } = exchange;
  const transport: Transport = {
    hasPerRequestStream: wire.isHttp,
    setProtocolVersion: (revision) => wire.setRevision?.(revision),
    async start() {
      exchange.start((message) => transport.onmessage?.({ ...message, jsonrpc: '2.0' } as JSONRPCMessage));
      void exchange.ended.then(() => transport.onclose?.());
    },
    async send(message, options) {
      if (!('id' in message && 'method' in message) || message.method === 'subscriptions/listen')
        return wire.send(message, options);
      // The SDK counts from 0, which servers that test `if (message.id)` take for a notification.
      const answer = await exchange.request(message.method, message.params ?? {});
      const fields = isJsonObject(answer) ? answer : {};
      const result = message.method === 'initialize' ? completeGreeting(fields) : fields;
      transport.onmessage?.({ jsonrpc: '2.0', id: message.id, result });
    },
    // The exchange outlives a failed handshake just long enough for its owner to close it.
    close: async () => {},
  };
  return transport;
}

/** Mercury never reads the answer to `initialize`, so its plugins may leave out what the SDK insists on. */
function completeGreeting({ protocolVersion: named }: JsonObject): JsonObject {
  const protocolVersion = typeof named === 'string' ? named : LATEST_PROTOCOL_VERSION;
  if (!SUPPORTED_PROTOCOL_VERSIONS.includes(protocolVersion)) {
    const data = { supported: [protocolVersion] };
    throw new RpcError({ code: UNSUPPORTED_REVISION, message: 'it answered the handshake with that revision.', data });
  }
  return { protocolVersion, capabilities: {}, serverInfo: { name: '', version: '' } };
}
