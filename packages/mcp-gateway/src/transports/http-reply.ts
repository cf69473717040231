import type { ServerResponse } from 'node:http';
import { INVALID_REQUEST, type JSONRPCMessage, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { Clock } from '@plugyard/core';
import { errorResponse, type Responder } from '../json-rpc.js';
import type { Unread } from '../unread.js';
import { serialize } from './serialize.js';

/** Proxies, and Node's own `fetch`, give up on a response that stays silent. */
const KEEP_ALIVE_MS = 15_000;

/** An HTTP response that is plain JSON if it holds only the answer, and otherwise an event stream. */
export class HttpReply implements Responder {
  readonly #res: ServerResponse;
  readonly #clock: Clock;
  readonly #unread: Unread;
  #cancelKeepAlive: (() => void) | undefined;

  constructor(res: ServerResponse, { clock, unread }: { clock: Clock; unread: Unread }) {
    this.#res = res;
    this.#clock = clock;
    this.#unread = unread;
    this.#keepAliveLater();
  }

  /** Makes it an event stream, unless the client takes JSON only. Returns whether events can be written. */
  stream(): boolean {
    const res = this.#res;
    if (res.writableEnded || res.destroyed) return false;
    if (res.headersSent) return true;
    if (!/text\/event-stream|\*\/\*/i.test(res.req.headers.accept ?? '*/*')) return false;
    res.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache', 'x-accel-buffering': 'no' });
    res.flushHeaders();
    return true;
  }

  send(message: JSONRPCMessage): void {
    this.#unread.makeRoom();
    if (!this.stream()) return;
    for (const piece of serialize(message, 'event: message\ndata: ', '\n\n')) this.#res.write(piece);
    this.#unread.trackIfBackedUp(this.#res);
  }

  /** A batch has a list of answers. */
  finish(answer?: JSONRPCMessage | JSONRPCMessage[]): void {
    const res = this.#res;
    this.#cancelKeepAlive?.();
    this.#unread.makeRoom();
    if (res.headersSent) {
      for (const message of [answer ?? []].flat()) this.send(message);
      res.end();
    } else if (Array.isArray(answer))
      writeJson(res, 200, [...answer.flatMap((one, at) => serialize(one, at === 0 ? '[' : ',')), ']']);
    else if (answer) writeJson(res, statusFor(answer), serialize(answer));
    else res.writeHead(202).end();
    this.#unread.trackIfBackedUp(res);
  }

  #keepAliveLater(): void {
    this.#cancelKeepAlive = this.#clock.after(KEEP_ALIVE_MS, () => {
      if (!this.stream()) return;
      this.#res.write(': keep-alive\n\n');
      this.#keepAliveLater();
    });
  }
}

export function refuse(res: ServerResponse, status: number, message: string, code: number = INVALID_REQUEST): void {
  writeJson(res, status, serialize(errorResponse(undefined, code, message)));
}

/** An answer without an id rejects an unreadable message. */
function statusFor(answer: JSONRPCMessage): number {
  const lacksCapability = 'error' in answer && answer.error.code === ProtocolErrorCode.MissingRequiredClientCapability;
  return 'id' in answer && answer.id !== undefined && !lacksCapability ? 200 : 400;
}

function writeJson(res: ServerResponse, status: number, pieces: string[]): void {
  const length = pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0);
  res.writeHead(status, { 'content-type': 'application/json', 'content-length': length });
  for (const piece of pieces.slice(0, -1)) res.write(piece);
  res.end(pieces.at(-1));
}
