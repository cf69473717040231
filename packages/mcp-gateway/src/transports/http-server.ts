import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import {
  createMcpHandler,
  isInitializeRequest,
  isJsonContentType,
  type McpHttpHandler,
  PARSE_ERROR,
  PROTOCOL_VERSION_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { type ClientPresence, isJsonObject, parseJson, restoreNumbersInText, STATELESS_REVISION } from '@plugyard/core';
import { Watches } from '../content/watches.js';
import type { Endpoint } from '../endpoint.js';
import { HttpReply, refuse } from './http-reply.js';
import { type PlainCall, readPlainCall } from '../tools/plain-call.js';
import { MAX_MESSAGE_BYTES, TOO_LARGE } from '../json-rpc.js';
import { HttpSessions } from './sessions.js';

/** A client with no session counts as connected while it has a response open, and for this long after. */
const STATELESS_PRESENCE_MS = 10 * 60_000;

const utf8 = new TextDecoder();
let readsDone: Promise<unknown> | undefined;

/** Streamable HTTP for one endpoint. A request goes to its session, to the fast path for plain calls, or to the SDK. */
export class HttpServer {
  readonly #endpoint: Endpoint;
  readonly #sessions: HttpSessions;
  readonly #sdk: McpHttpHandler;
  readonly #watches: Watches;
  /** The responses outside any session that are still open. */
  readonly #open = new Set<ServerResponse>();
  readonly #presence: ClientPresence = {
    isConnected: () => this.#open.size > 0 || this.#endpoint.clock.now() - this.#lastSeenAt < STATELESS_PRESENCE_MS,
  };
  #lastSeenAt = 0;
  #isClosed = false;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#sessions = new HttpSessions(endpoint);
    this.#sdk = createMcpHandler(() => endpoint.createServer({ presence: this.#presence }));
    this.#watches = new Watches(endpoint.content, (uri) => this.#sdk.notify.resourceUpdated(uri));
    endpoint.listen((event) => 'changed' in event && this.#sdk.notify[`${event.changed}Changed`]());
    endpoint.onClose(async () => {
      this.#isClosed = true;
      await this.#sdk.close();
      for (const res of this.#open) res.destroy();
    });
  }

  async handle(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const isPost = req.method === 'POST';
    const body = isPost ? await readJson(req, res) : undefined;
    if (isPost && body === undefined) return;
    if (this.#endpoint.hasOpenCalls) await afterReads();
    // The client may have been disconnected while the body was arriving.
    if (this.#isClosed || res.destroyed) return void res.destroy();
    if (isPost && this.#endpoint.unread.isBehind)
      return refuse(res, 429, 'This client has not read its earlier answers. Read them, or close their connections.');

    const { 'mcp-protocol-version': revision, 'mcp-session-id': sessionId } = req.headers;
    if (revision === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(String(revision))) {
      if (opensSession(body)) return this.#openSession(body, res);
      if (typeof sessionId === 'string') return this.#continueSession(sessionId, body, res);
    }
    const call = readPlainCall(body);
    if (call?.statelessCapabilities && hasHeadersOf(call, req)) return this.#call(call, res);
    return this.#askSdk(req, body, res);
  }

  #openSession(initialize: unknown, res: ServerResponse): void {
    const session = this.#sessions.open();
    if (session) session.post(initialize, res.setHeader('mcp-session-id', session.id));
    else
      refuse(res, 429, 'This token has too many sessions in use. Close some clients, or give them their own tokens.');
  }

  async #continueSession(id: string, body: unknown, res: ServerResponse): Promise<void> {
    const session = this.#sessions.find(id);
    if (!session) return refuse(res, 404, 'Session not found. Send initialize again to start a new one.');
    switch (res.req.method) {
      case 'POST':
        return session.post(body, res);
      case 'GET':
        return session.listen(res);
      case 'DELETE':
        await this.#sessions.end(session);
        return void res.end();
      default:
        return refuse(res.setHeader('allow', 'GET, POST, DELETE'), 405, 'Method not allowed.');
    }
  }

  async #call(call: PlainCall, res: ServerResponse): Promise<void> {
    const reply = new HttpReply(res, this.#endpoint);
    const answer = await this.#endpoint.answer(call, {
      revision: STATELESS_REVISION,
      capabilities: call.statelessCapabilities,
      clientInfo: call.statelessClientInfo,
      presence: this.#presence,
      logLevel: undefined,
      signal: this.#untilDropped(res),
      notify: (notification) => reply.send({ jsonrpc: '2.0', ...notification }),
    });
    reply.finish(answer);
  }

  /** The SDK speaks the Fetch API. */
  async #askSdk(req: IncomingMessage, parsedBody: unknown, res: ServerResponse): Promise<void> {
    const headers = Object.entries(req.headers).map(([name, value]): [string, string] => [name, String(value)]);
    this.#endpoint.unread.track(res);
    const signal = this.#untilDropped(res);
    const request = new Request('http://localhost/mcp', { method: req.method, headers, signal });
    if (isJsonObject(parsedBody) && parsedBody.method === 'subscriptions/listen') {
      const listening = new AbortController();
      res.on('close', () => listening.abort());
      await this.#watches.addAllOf(parsedBody, this.#endpoint.content.caller, listening.signal);
    }
    const response = await this.#sdk.fetch(request, { parsedBody });
    res.writeHead(response.status, Object.fromEntries(response.headers));
    if (!response.body || isJsonContentType(response.headers.get('content-type')))
      return void res.end(restoreNumbersInText(await response.text()));
    // The SDK writes each event as one chunk. The pipe fails only if the client has gone.
    const restore = (event: Uint8Array): string => restoreNumbersInText(utf8.decode(event));
    await pipeline(Readable.fromWeb(response.body, { objectMode: true }).map(restore), res).catch(() => {});
  }

  /** Outside a session, a client cancels by closing the response. */
  #untilDropped(res: ServerResponse): AbortSignal {
    const dropped = new AbortController();
    this.#open.add(res);
    res.on('close', () => {
      this.#open.delete(res);
      this.#lastSeenAt = this.#endpoint.clock.now();
      if (!res.writableEnded) dropped.abort();
    });
    return dropped.signal;
  }
}

/** Under load, requests that arrive in one turn of the event loop start together, and share the host's check of its store. */
function afterReads(): Promise<unknown> {
  return (readsDone ??= new Promise((resolve) => setImmediate(() => resolve((readsDone = undefined)))));
}

function opensSession(body: unknown): boolean {
  // Checked first, since the SDK's schema is slow to reject a message.
  if ((body as { method?: unknown } | null | undefined)?.method !== 'initialize') return false;
  return isInitializeRequest(body) && body.params._meta?.[PROTOCOL_VERSION_META_KEY] === undefined;
}

/** The stateless revision repeats these in headers, for proxies, and they must agree with the body. */
function hasHeadersOf({ name }: PlainCall, { headers }: IncomingMessage): boolean {
  return (
    headers['mcp-protocol-version'] === STATELESS_REVISION &&
    headers['mcp-method'] === 'tools/call' &&
    headers['mcp-name'] === name
  );
}

/** Undefined if the request was refused, or the client has gone. */
async function readJson(req: IncomingMessage, res: ServerResponse): Promise<unknown> {
  if (!isJsonContentType(req.headers['content-type']))
    return refuse(res, 415, 'Content-Type must be application/json.');
  const bytes = Number(req.headers['content-length']) > MAX_MESSAGE_BYTES ? undefined : await readBody(req);
  if (!bytes) return refuse(res, 413, TOO_LARGE);
  try {
    return parseJson(utf8.decode(bytes));
  } catch {
    return refuse(res, 400, 'The body is not valid JSON.', PARSE_ERROR);
  }
}

/** Undefined as soon as it is too large. The rest is then read and dropped, so that the client receives the error. */
function readBody(req: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    req.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_MESSAGE_BYTES) chunks.push(chunk);
      else resolve(undefined);
    });
    req.on('end', () => resolve(Buffer.concat(chunks)));
  });
}
