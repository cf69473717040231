import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { INVALID_REQUEST } from '@modelcontextprotocol/server';
import { messageOf } from '@plugyard/core';
import type { Client } from '../access/client.js';
import { Endpoint } from './endpoint.js';
import type { GatewayOptions } from './gateway.js';
import { refuse } from './http-reply.js';
import { HttpServer } from './http-server.js';
import { errorResponse } from './protocol.js';
import { serveStream } from './stream-server.js';
import { parseViewOptions } from './tool-view.js';

const MAX_QUERIES_PER_TOKEN = 64;
/** An update is several changes in a row, and clients should hear of the outcome only. */
const SETTLE_MS = 50;

interface Served {
  endpoint: Endpoint;
  http: HttpServer;
}

/** An endpoint for each token and query. All state lives in one of them, so no token can reach another's. */
export class Endpoints {
  readonly #options: Required<GatewayOptions>;
  readonly #byClient = new Map<string, Map<string, Served>>();
  readonly #unsubscribe: () => void;
  #settling: NodeJS.Timeout | undefined;

  constructor(options: Required<GatewayOptions>) {
    this.#options = options;
    this.#unsubscribe = options.host.subscribe(() => {
      this.#settling ??= setTimeout(() => this.#refresh(), SETTLE_MS);
    }, ['changed']);
  }

  async handle(req: IncomingMessage, res: ServerResponse, client: Client): Promise<void> {
    const served = this.#find(client, req.url ?? '');
    if (typeof served === 'string') refuse(res, 400, served);
    else await served.http.handle(req, res);
  }

  serveStream(stream: Duplex, client: Client, url: string): void {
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
    this.#unsubscribe();
    clearTimeout(this.#settling);
    // Calls that have just ended still get their answers out.
    await nextTurn();
    await Promise.all([...this.#byClient.keys()].map((clientId) => this.disconnect(clientId)));
  }

  /** Gives the reason, if the query is wrong. */
  #find(client: Client, url: string): Served | string {
    const query = url.includes('?') ? url.slice(url.indexOf('?')) : '';
    const byQuery = this.#byClient.get(client.id) ?? new Map<string, Served>();
    const known = byQuery.get(query);
    if (known) return known;
    try {
      const endpoint = new Endpoint(this.#options, client, parseViewOptions(new URLSearchParams(query)));
      const served = { endpoint, http: new HttpServer(endpoint) };
      this.#byClient.set(client.id, byQuery.set(query, served));
      for (const [oldQuery, old] of [...byQuery].slice(0, -MAX_QUERIES_PER_TOKEN)) {
        byQuery.delete(oldQuery);
        void old.endpoint.close();
      }
      return served;
    } catch (error) {
      return messageOf(error);
    }
  }

  #refresh(): void {
    this.#settling = undefined;
    for (const byQuery of this.#byClient.values()) for (const { endpoint } of byQuery.values()) endpoint.view.refresh();
  }
}
