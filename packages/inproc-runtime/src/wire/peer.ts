import {
  formatBytes,
  isJsonObject,
  type Json,
  type JsonObject,
  PlugyardError,
  systemClock,
  TransientMap,
} from '@plugyard/core';
import { MAX_MESSAGE_BYTES, MAX_OPEN_REQUESTS } from './protocol.js';
import { RemoteError, type Thrown, toThrown } from './thrown.js';

/** Node makes a controller's signal on first use, so a handler that never reads it does not pay for it. */
export type RequestContext = Pick<AbortController, 'signal'>;

export interface PeerOptions {
  send(text: string): void;
  /** Answers a request. */
  onRequest(method: string, params: Json, request: RequestContext): unknown;
  /** Handles a message that needs no answer. */
  onNotification(method: string, params: Json): void;
  /** Serializes an error that `onRequest` threw. */
  describe(error: unknown): Thrown;
}

export interface RequestOptions {
  signal?: AbortSignal | undefined;
  timeoutMs?: number;
}

interface Pending {
  resolve(value: Json | undefined): void;
  reject(reason: unknown): void;
  release(): void;
}

/** One end of a JSON message channel, with cancellable requests and notifications. Both sides use it. */
export class Peer<Remote> {
  readonly #options: PeerOptions;
  readonly #pending = new TransientMap<number, Pending>();
  readonly #serving = new TransientMap<number, AbortController>();
  #lastId = 0;

  constructor(options: PeerOptions) {
    this.#options = options;
  }

  /** Rejects with a `RemoteError`, with the signal's reason, or with a `TimeoutError`. The last two cancel the work. */
  request<Method extends keyof Remote>(
    method: Method,
    params: Remote[Method],
    { signal, timeoutMs }: RequestOptions = {},
  ): Promise<Json | undefined> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      this.#checkCapacity(this.#pending.size);
      const id = ++this.#lastId;
      this.#send({ type: 'request', id, method, params });

      const abort = (): void => this.#cancel(id, signal?.reason);
      const expire = (): void => this.#cancel(id, new DOMException('The time is up.', 'TimeoutError'));
      const clearTimer = timeoutMs === undefined ? undefined : systemClock.after(timeoutMs, expire);
      const release = (): void => {
        clearTimer?.();
        signal?.removeEventListener('abort', abort);
      };
      signal?.addEventListener('abort', abort);
      this.#pending.set(id, { resolve, reject, release });
    });
  }

  notify<Method extends keyof Remote>(method: Method, params: Remote[Method]): void {
    this.#send({ type: 'notice', method, params });
  }

  /** Throws if `text` is not a message. */
  receive(text: string): void {
    const message: unknown = JSON.parse(text);
    if (!isJsonObject(message)) throw new TypeError('A message must be an object.');
    const { type, id, method, params = null } = message;
    if (type === 'notice' && typeof method === 'string') this.#options.onNotification(method, params);
    else if (typeof id !== 'number') throw new TypeError('The message has no id.');
    else if (type === 'request' && typeof method === 'string') void this.#serve(id, method, params);
    else this.#onResponseOrCancel(id, message);
  }

  /** Gives up on every request of ours, and tells the other side nothing. */
  rejectPending(reason: unknown): void {
    for (const [id] of this.#pending.entries()) this.#take(id)?.reject(reason);
  }

  /** Fires the signal of every request that is being served. */
  abortServing(reason: unknown): void {
    for (const [, controller] of this.#serving.entries()) controller.abort(reason);
  }

  #onResponseOrCancel(id: number, { type, value, error, timedOut }: JsonObject): void {
    if (type === 'result') this.#take(id)?.resolve(value);
    else if (type === 'error') this.#take(id)?.reject(new RemoteError(toThrown(error)));
    else if (type !== 'cancel') throw new TypeError('The message has no known type.');
    else this.#serving.get(id)?.abort(timedOut ? new DOMException('The time is up.', 'TimeoutError') : undefined);
  }

  async #serve(id: number, method: string, params: Json): Promise<void> {
    if (this.#serving.has(id)) return;
    try {
      this.#checkCapacity(this.#serving.size);
      const controller = new AbortController();
      this.#serving.set(id, controller);
      this.#sendText(encodeResult(id, await this.#options.onRequest(method, params, controller)));
    } catch (error) {
      this.#send({ type: 'error', id, error: this.#options.describe(error) });
    } finally {
      this.#serving.take(id);
    }
  }

  #cancel(id: number, reason: unknown): void {
    this.#take(id)?.reject(reason);
    this.#send({ type: 'cancel', id, timedOut: isTimeout(reason) });
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.take(id);
    pending?.release();
    return pending;
  }

  #checkCapacity(openRequests: number): void {
    if (openRequests < MAX_OPEN_REQUESTS) return;
    throw new PlugyardError('LIMIT_EXCEEDED', `${MAX_OPEN_REQUESTS} requests are already waiting for an answer.`, {
      hint: 'Let some of them finish first.',
    });
  }

  #send(message: object): void {
    this.#sendText(JSON.stringify(message));
  }

  #sendText(text: string): void {
    // A UTF-16 unit takes at most three bytes, so most texts need no counting.
    if (text.length * 3 > MAX_MESSAGE_BYTES && Buffer.byteLength(text) > MAX_MESSAGE_BYTES) {
      throw new PlugyardError('LIMIT_EXCEEDED', `The data is over the limit of ${formatBytes(MAX_MESSAGE_BYTES)}.`, {
        hint: 'Pass less at a time, or keep the bulk in a file.',
      });
    }
    this.#options.send(text);
  }
}

export function isTimeout(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'TimeoutError';
}

function encodeResult(id: number, value: unknown): string {
  return `{"type":"result","id":${id},"value":${toJson(value)}}`;
}

/**
 * A function or NaN is sent as a string, and a BigInt at any depth as its digits. A cycle is sent as a note and
 * not as an error, since the tool has done its work and must not be called again for it.
 */
function toJson(value: unknown): string {
  try {
    const json: string | undefined = JSON.stringify(value ?? null);
    return json === undefined || (json === 'null' && typeof value === 'number') ? JSON.stringify(String(value)) : json;
  } catch {
    // A replacer slows every value down, so only one that has failed gets it.
    return toJsonWithBigInts(value);
  }
}

function toJsonWithBigInts(value: unknown): string {
  try {
    return JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? String(item) : item));
  } catch (error) {
    return JSON.stringify(`The tool finished, but its result cannot be written as JSON: ${toThrown(error).message}`);
  }
}
