import {
  type JSONRPCMessage,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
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
import { Interrupted, RpcError, SessionExpired } from './errors.js';
import { isEventStream, withExactBody } from './exact-body.js';
import { explainHttpFailure } from './http-failure.js';
import {
  HANDSHAKE_TIMEOUT_MS,
  MAX_MESSAGE_BYTES,
  messageTooLong,
  type RequestId,
  type Wire,
  type WireListener,
} from './wire.js';

const GOODBYE_TIMEOUT_MS = 1000;
/** A server of the older transport names its address for messages as soon as its stream opens. */
const ENDPOINT_TIMEOUT_MS = 10_000;

/** The SDK's Streamable HTTP transport, or its older HTTP+SSE for a server that has only that, on the plugin's own `fetch`. */
export function httpWire(spec: Extract<RuntimeSpec, { kind: 'mcp-http' }>, launch: Launch): Wire {
  const url = expandAddress(spec.url, launch.plugin, launch.env);
  const headers = expandHeaders({ 'accept-language': launch.locale, ...spec.headers }, launch.plugin, launch.env);
  let listener: WireListener | undefined;

  async function fetch(target: string | URL, init?: RequestInit): Promise<Response> {
    const body = typeof init?.body === 'string' ? restoreNumbersInText(init.body) : undefined;
    const response = await launch.fetch(target, { ...init, body });
    // The transport reports a stream that breaks without saying whose it was.
    return withExactBody(limitBody(response, () => body && listener?.fail(idOf(JSON.parse(body)), messageTooLong())));
  }
  const onmessage = (message: JSONRPCMessage): void => listener?.receive(restoreNumbers(message as JsonObject));
  const streamable = new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch });
  let transport: Transport = streamable;

  /** Says whether the server speaks the older transport, which is then the one in use. */
  async function switchToSse(): Promise<boolean> {
    const sse = new SSEClientTransport(url, { requestInit: { headers }, fetch: throwingOnStatus(fetch) });
    transport = Object.assign(sse, { onmessage });
    const opening = sse.start().then(
      () => true,
      () => false,
    );
    if (!(await withDeadline(opening, ENDPOINT_TIMEOUT_MS, () => false))) {
      await sse.close();
      return false;
    }
    // The session ends with its stream. Left alone, the SDK would open another that has had no handshake.
    sse.onerror = (error) => {
      if (!(error instanceof SseError)) return;
      void sse.close();
      listener?.end(new SessionExpired('NETWORK_FAILED', `${url.origin} closed its event stream.`));
    };
    return true;
  }

  const wire: Wire = {
    isHttp: true,
    handshakeTimeoutMs: HANDSHAKE_TIMEOUT_MS,
    setRevision: (revision) => transport.setProtocolVersion?.(revision),
    listen(newListener) {
      listener = newListener;
      streamable.onmessage = onmessage;
      void streamable.start();
    },
    async send(message, options) {
      const onRequestStreamEnd = (): void =>
        listener?.fail(idOf(message), new Interrupted('NETWORK_FAILED', `${url.origin} hung up before it answered.`));
      const isStreamable = transport === streamable;
      const hasSession = !isStreamable || streamable.sessionId !== undefined;
      try {
        await transport.send(escapeNumbers(message) as JSONRPCMessage, { onRequestStreamEnd, ...options });
      } catch (error) {
        const failure = explainHttpFailure(error, url.origin, hasSession);
        const isOpening = isStreamable && 'method' in message && message.method === 'initialize';
        if (isOpening && takesNoPost(error, failure) && (await switchToSse())) return wire.send(message, options);
        throw failure;
      }
    },
    async close(graceMs = GOODBYE_TIMEOUT_MS) {
      // Ending the session is a courtesy: the server expires it anyway.
      await withDeadline(
        streamable.terminateSession().catch(() => {}),
        graceMs,
        () => {},
      );
      await Promise.all([streamable.close(), transport.close()]);
    },
  };
  return wire;
}

/** A 400 with a JSON-RPC error comes from a server that has read the message. */
function takesNoPost(error: unknown, failure: Error): boolean {
  if (!(error instanceof SdkHttpError)) return false;
  return error.status === 404 || error.status === 405 || (error.status === 400 && !(failure instanceof RpcError));
}

/** The SDK's older transport gives the status of a failed POST only as text. */
function throwingOnStatus(fetch: Launch['fetch']): Launch['fetch'] {
  return async (target, init) => {
    const response = await fetch(target, init);
    if (init?.method !== 'POST' || response.status < 400) return response;
    const { status, statusText } = response;
    throw new SdkHttpError(SdkErrorCode.SendFailed, statusText, { status, statusText, text: await response.text() });
  };
}

/** The id of a request. An answer to the server has one too, but that is the server's own. */
function idOf(message: object): RequestId {
  return 'id' in message && 'method' in message ? (message.id as RequestId) : '-';
}

function limitBody(response: Response, onOverflow: () => void): Response {
  const declaredBytes = response.headers.has('content-encoding') ? null : response.headers.get('content-length');
  if (!response.body || (declaredBytes !== null && Number(declaredBytes) <= MAX_MESSAGE_BYTES)) return response;

  const hasEvents = isEventStream(response);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      // A stream may stay open for days, so the limit is on each event.
      bytes = hasEvents && endsEvent(chunk) ? chunk.length : bytes + chunk.length;
      if (bytes <= MAX_MESSAGE_BYTES) return controller.enqueue(chunk);
      onOverflow();
      controller.error(messageTooLong());
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}

function endsEvent({ buffer, byteOffset, length }: Uint8Array): boolean {
  const chunk = Buffer.from(buffer, byteOffset, length);
  return chunk.includes('\n\n') || chunk.includes('\n\r\n');
}
