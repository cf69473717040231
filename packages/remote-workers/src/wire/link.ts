import { on } from 'node:events';
import type { Socket } from 'node:net';
import { parseJson, stringifyJson } from '@plugyard/core';
import type { WebSocket } from 'ws';
import type { ZodType } from 'zod';

/** Each side pings this often, and gives the other up after this many beats in which no byte came. */
const HEARTBEAT = { everyMs: 3000, missed: 5 };
/** Progress and log lines are dropped while this much is unsent. */
const MAX_UNSENT_BYTES = 4e6;
const END_OF_FILE = Buffer.alloc(0);

export const SOCKET_OPTIONS = { maxPayload: 256e6, perMessageDeflate: false };

/** The other side has gone, or has said something that it should not. */
export class LinkLost extends Error {}

/** JSON messages and files over one WebSocket, in order, and in bounded memory. */
export class Link<In extends { type: string }, Out> {
  readonly #socket: WebSocket;
  readonly #schema: ZodType<In> | undefined;
  readonly #frames: AsyncIterator<unknown[]>;
  readonly #closed = new AbortController();

  /** Without a `schema`, the other side is trusted. */
  constructor(socket: WebSocket, transport: Socket, schema?: ZodType<In>) {
    this.#socket = socket;
    this.#schema = schema;
    this.#frames = on(socket, 'message', { close: ['close'], highWaterMark: 16 });
    socket.on('error', () => socket.terminate());
    const heartbeat = startHeartbeat(socket, transport);
    socket.once('close', () => {
      clearInterval(heartbeat);
      this.#closed.abort(new LinkLost('the connection ended'));
    });
  }

  get closed(): AbortSignal {
    return this.#closed.signal;
  }

  send(message: Out): Promise<void> {
    return this.#write(stringifyJson(message));
  }

  /** For a message that may be lost. */
  post(message: Out): void {
    if (this.#socket.bufferedAmount < MAX_UNSENT_BYTES) this.send(message).catch(() => {});
  }

  async sendFile(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
    for await (const chunk of chunks) if (chunk.length > 0) await this.#write(chunk);
    await this.#write(END_OF_FILE);
  }

  async receive(): Promise<In> {
    const frame = await this.#read({ isBinary: false });
    try {
      const message = parseJson<In>(frame.toString());
      return this.#schema?.parse(message) ?? message;
    } catch {
      throw new LinkLost('it sent a message that cannot be read');
    }
  }

  async expect<Type extends In['type']>(type: Type): Promise<Extract<In, { type: Type }>> {
    const message = await this.receive();
    if (message.type === type) return message as Extract<In, { type: Type }>;
    throw new LinkLost(`it sent "${message.type}" in place of "${type}"`);
  }

  async *receiveFile(): AsyncGenerator<Buffer> {
    for (;;) {
      const chunk = await this.#read({ isBinary: true });
      if (chunk.length === 0) return;
      yield chunk;
    }
  }

  /** Discards what comes, until the other side hangs up. */
  async drain(): Promise<void> {
    while (!(await this.#frames.next().catch(() => ({ done: true }))).done);
  }

  /** At once: what is still on its way to this side is dropped. */
  close(): void {
    this.#socket.terminate();
  }

  #write(data: string | Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#socket.send(data, (error) => (error ? reject(new LinkLost('the connection ended')) : resolve()));
    });
  }

  async #read({ isBinary }: { isBinary: boolean }): Promise<Buffer> {
    const next = await this.#frames.next().catch(() => undefined);
    if (!next || next.done) throw new LinkLost('the connection ended');
    if (next.value[1] !== isBinary) throw new LinkLost('it sent a message out of turn');
    return next.value[0] as Buffer;
  }
}

/** Any byte is a sign of life, so that a long message on a slow line is not taken for silence. */
function startHeartbeat(socket: WebSocket, transport: Socket): NodeJS.Timeout {
  let [heardBytes, missed] = [0, 0];
  return setInterval(() => {
    missed = socket.isPaused || transport.bytesRead > heardBytes ? 0 : missed + 1;
    heardBytes = transport.bytesRead;
    if (missed >= HEARTBEAT.missed) socket.terminate();
    else socket.ping();
  }, HEARTBEAT.everyMs);
}
