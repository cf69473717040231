import { type JSONRPCMessage, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import {
  escapeNumbers,
  type JsonObject,
  type Launch,
  restoreNumbers,
  restoreNumbersInText,
  type RuntimeSpec,
  withDeadline,
} from '@plugyard/core';
import { expandAddress, expandHeaders } from './address.js';
import { Interrupted } from './errors.js';
import { withExactBody } from './exact-body.js';
import { explainHttpFailure } from './http-failure.js';
import { HANDSHAKE_TIMEOUT_MS, MAX_MESSAGE_BYTES, messageTooLong, type Wire, type WireListener } from './wire.js';

const GOODBYE_TIMEOUT_MS = 1000;

/** The SDK's Streamable HTTP transport, on the plugin's own `fetch`. */
export function httpWire(spec: Extract<RuntimeSpec, { kind: 'mcp-http' }>, launch: Launch): Wire {
  const url = expandAddress(spec.url, launch.plugin, launch.env);
  const headers = expandHeaders({ 'accept-language': launch.locale, ...spec.headers }, launch.plugin, launch.env);
  let listener: WireListener | undefined;

  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers },
    async fetch(target, init) {
      const body = typeof init?.body === 'string' ? restoreNumbersInText(init.body) : undefined;
      const response = await launch.fetch(target, { ...init, body });
      // The transport reports a stream that breaks without saying whose it was.
      return withExactBody(limitBody(response, () => body && listener?.fail(idOf(JSON.parse(body)), messageTooLong())));
    },
  });

  return {
    isHttp: true,
    handshakeTimeoutMs: HANDSHAKE_TIMEOUT_MS,
    setRevision: (revision) => transport.setProtocolVersion(revision),
    listen(newListener) {
      listener = newListener;
      transport.onmessage = (message) => newListener.receive(restoreNumbers(message as JsonObject));
      void transport.start();
    },
    async send(message, options) {
      const onRequestStreamEnd = (): void =>
        listener?.fail(idOf(message), new Interrupted('NETWORK_FAILED', `${url.origin} hung up before it answered.`));
      const hasSession = transport.sessionId !== undefined;
      try {
        await transport.send(escapeNumbers(message) as JSONRPCMessage, { onRequestStreamEnd, ...options });
      } catch (error) {
        throw explainHttpFailure(error, url.origin, hasSession);
      }
    },
    async close(graceMs = GOODBYE_TIMEOUT_MS) {
      // Ending the session is a courtesy: the server expires it anyway.
      await withDeadline(
        transport.terminateSession().catch(() => {}),
        graceMs,
        () => {},
      );
      await transport.close();
    },
  };
}

function idOf(message: object): number {
  return 'id' in message ? Number(message.id) : Number.NaN;
}

function limitBody(response: Response, onOverflow: () => void): Response {
  const declaredBytes = response.headers.has('content-encoding') ? null : response.headers.get('content-length');
  if (!response.body || (declaredBytes !== null && Number(declaredBytes) <= MAX_MESSAGE_BYTES)) return response;

  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes <= MAX_MESSAGE_BYTES) return controller.enqueue(chunk);
      onOverflow();
      controller.error(messageTooLong());
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
