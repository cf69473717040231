import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { INVALID_REQUEST } from '@modelcontextprotocol/server';
import { messageOf } from '@plugyard/core';
import { Endpoint } from './endpoint.js';
import { errorResponse } from './json-rpc.js';
import type { GatewayClient, GatewayEvent, ResolvedOptions } from './options.js';
import { OutputSchemas } from './tools/output-schemas.js';
import { SoundTools } from './tools/sound-tools.js';
import type { ToolChecks } from './tools/tool-view.js';
import { refuse } from './transports/http-reply.js';
import { HttpServer } from './transports/http-server.js';
import { serveStream } from './transports/stream-server.js';
import { parseViewOptions } from './view-options.js';

const MAX_QUERIES_PER_CLIENT = 64;
/** An update causes several changes in a row, and clients should be notified once. */
const DEBOUNCE_MS = 50;

interface Served {
  endpoint: Endpoint;
  http: HttpServer;
}

/** One endpoint for each client and query string. All state lives in an endpoint, so no client can reach another's. */
export class Endpoints {
  readonly #options: ResolvedOptions;
  readonly #byClient = new Map<string, Map<string, Served>>();
  readonly #checks: ToolChecks;
  readonly #unsubscribe: (() => void) | undefined;
  #debounce: NodeJS.Timeout | undefined;

  constructor(options: ResolvedOptions) {
    this.#options = options;
    this.#checks = { outputSchemas: new OutputSchemas(), soundTools: new SoundTools(options) };
    this.#unsubscribe = options.host.subscribe?.((event) => this.#hear(event), ['changed', 'notice']);
  }

  async handle(req: IncomingMessage, res: ServerResponse, client: GatewayClient): Promise<void> {
    const served = this.#find(client, req.url ?? '');
    if (typeof served === 'string') refuse(res, 400, served);
    else await served.http.handle(req, res);
  }

  serveStream(stream: Duplex, client: GatewayClient, url: string): void {
    const served = this.#find(client, url);
    if (typeof served !== 'string') return serveStream(stream, served.endpoint);
    stream.resume().end(`${JSON.stringify(errorResponse(undefined, INVALID_REQUEST, served))}\n`);
  }

  async disconnect(clientId: string): Promise<void> {
    const served = [...(this.#byClient.get(clientId)?.values() ?? [])];
    this.#byClient.delete(clientId);
    await Promise.all(served.map(({ endpoint }) => endpoint.close()));
  }

  async close(): Promise<void> {
    this.#unsubscribe?.();
    clearTimeout(this.#debounce);
    // Lets the calls that have just ended send their responses.
    await nextTurn();
    await Promise.all([...this.#byClient.keys()].map((clientId) => this.disconnect(clientId)));
  }

  /** Returns an error message if the query is invalid. */
  #find(client: GatewayClient, url: string): Served | string {
    const query = url.includes('?') ? url.slice(url.indexOf('?')) : '';
    const byQuery = this.#byClient.get(client.id) ?? new Map<string, Served>();
    const known = byQuery.get(query);
    if (known) return known;
    try {
      const endpoint = new Endpoint(this.#options, client, parseViewOptions(new URLSearchParams(query)), this.#checks);
      const served = { endpoint, http: new HttpServer(endpoint) };
      this.#byClient.set(client.id, byQuery.set(query, served));
      for (const [oldQuery, old] of [...byQuery].slice(0, -MAX_QUERIES_PER_CLIENT)) {
        byQuery.delete(oldQuery);
        void old.endpoint.close();
      }
      return served;
    } catch (error) {
      return messageOf(error);
    }
  }

  #hear({ instance = '', notice }: Partial<GatewayEvent> = {}): void {
    if (notice?.kind === 'log') for (const endpoint of this.#all()) endpoint.relayLog(instance, notice.message);
    else if (!notice) this.#debounce ??= setTimeout(() => this.#refresh(), DEBOUNCE_MS);
  }

  #refresh(): void {
    this.#debounce = undefined;
    for (const endpoint of this.#all()) endpoint.refresh();
  }

  #all(): Endpoint[] {
    return [...this.#byClient.values()].flatMap((byQuery) => [...byQuery.values()].map(({ endpoint }) => endpoint));
  }
}
