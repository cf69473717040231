import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { JSONRPCMessage } from '@modelcontextprotocol/server';
import { ClientConnection } from './connection.js';
import type { Endpoint } from '../endpoint.js';
import { HttpReply, refuse } from './http-reply.js';

const MAX_SESSIONS = 256;
const MAX_BATCH = 100;
const MAX_MISSED = 1000;
/** An editor is left open overnight, and few clients start a new session by themselves. */
const IDLE_MS = 24 * 60 * 60_000;

/** The HTTP sessions of one endpoint, which only the revisions with a handshake have. */
export class HttpSessions {
  readonly #endpoint: Endpoint;
  readonly #byId = new Map<string, HttpSession>();

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    endpoint.onClose(() => Promise.all([...this.#byId.values()].map((session) => this.end(session))));
  }

  /** Most clients never end their session, so at the limit the longest idle one is ended. Undefined if none is idle. */
  open(): HttpSession | undefined {
    if (this.#byId.size >= MAX_SESSIONS) {
      const [oldest] = [...this.#byId.values()].filter(({ isIdle }) => isIdle).sort((a, b) => a.usedAt - b.usedAt);
      if (!oldest) return undefined;
      void this.end(oldest);
    }
    const session = new HttpSession(this.#endpoint);
    this.#byId.set(session.id, session);
    return session;
  }

  find(id: string): HttpSession | undefined {
    const session = this.#byId.get(id);
    if (!session || this.#endpoint.clock.now() - session.usedAt < IDLE_MS || !session.isIdle) return session;
    void this.end(session);
    return undefined;
  }

  end(session: HttpSession): Promise<void> {
    this.#byId.delete(session.id);
    return session.close();
  }
}

class HttpSession {
  readonly id = randomUUID();
  usedAt = 0;
  readonly #endpoint: Endpoint;
  readonly #connection: ClientConnection;
  #listener: HttpReply | undefined;
  /** The changes to report when a stream next opens, each once. */
  readonly #missed = new Map<string, JSONRPCMessage>();
  /** The session has ended, or the client has dropped its stream and has sent nothing since. */
  #hasLeft = false;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
    this.#connection = new ClientConnection(endpoint, this, (message) => {
      if (this.#listener) this.#listener.send(message);
      else if (isChange(message) && this.#missed.size < MAX_MISSED) this.#missed.set(JSON.stringify(message), message);
    });
  }

  get isIdle(): boolean {
    return !this.#listener && !this.#connection.isBusy;
  }

  /** Few clients end their session, so the loss of its stream is the usual sign that one has gone. */
  isConnected(): boolean {
    return !this.isIdle || (!this.#hasLeft && this.#endpoint.clock.now() - this.usedAt < IDLE_MS);
  }

  /** A call keeps running if its response is dropped: in these revisions, only a notification cancels. */
  post(body: unknown, res: ServerResponse): void {
    this.usedAt = this.#endpoint.clock.now();
    this.#hasLeft = false;
    if (Array.isArray(body) && body.length > MAX_BATCH)
      return refuse(res, 400, `A batch holds at most ${MAX_BATCH} messages.`);
    const reply = new HttpReply(res, this.#endpoint);
    if (!Array.isArray(body) || body.length === 0) return this.#connection.receive(body, reply);
    void Promise.all(
      body.map(
        (message) =>
          new Promise<JSONRPCMessage | undefined>((finish) =>
            this.#connection.receive(message, { send: (early) => reply.send(early), finish }),
          ),
      ),
    ).then((outcomes) => {
      const answers = outcomes.filter((answer) => answer !== undefined);
      reply.finish(answers.length > 0 ? answers : undefined);
    });
  }

  /** Opens the stream for notifications that belong to no request. It replaces an earlier one, which may have died. */
  listen(res: ServerResponse): void {
    const listener = new HttpReply(res, this.#endpoint);
    res.on('close', () => {
      listener.finish();
      this.usedAt = this.#endpoint.clock.now();
      if (this.#listener !== listener) return;
      this.#listener = undefined;
      this.#hasLeft = true;
    });
    if (!listener.stream()) return refuse(res, 406, 'Accept must include text/event-stream.');
    this.#listener?.finish();
    this.#listener = listener;
    for (const message of this.#missed.values()) listener.send(message);
    this.#missed.clear();
  }

  async close(): Promise<void> {
    this.#hasLeft = true;
    await this.#connection.close();
    this.#listener?.finish();
  }
}

function isChange(message: JSONRPCMessage): boolean {
  return 'method' in message && /\/(list_changed|updated)$/.test(message.method);
}
