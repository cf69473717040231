import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { type Duplex, pipeline, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { HOP_HEADERS } from './headers.js';
import type { Scrubber, ScrubStream } from './scrubber.js';
import { scrubFrames } from './websocket-frames.js';

type Controller = Dispatcher.DispatchController;

/** Like browsers, they accept a body that is empty or lacks its checksum. */
const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);
const NOTHING = Buffer.alloc(0);

/** Passes the real server's answer to one request on to the plugin, decoded and without the keys. */
export class ResponseRelay implements Dispatcher.DispatchHandler {
  readonly #response: ServerResponse;
  readonly #scrubber: Scrubber;
  readonly #onStatus: (status: number) => void;
  readonly #body: ScrubStream;
  #decoder: Transform | undefined;
  #bytesLeft = Infinity;

  constructor(response: ServerResponse, scrubber: Scrubber, onStatus: (status: number) => void) {
    this.#response = response;
    this.#scrubber = scrubber;
    this.#onStatus = onStatus;
    this.#body = scrubber.stream();
  }

  /** undici tells its current handler interface by this method. */
  onRequestStart(): void {}

  onResponseStart(controller: Controller, status: number, headers: IncomingHttpHeaders, reason = ''): void {
    if (status < 200) return;
    this.#onStatus(status);
    this.#bytesLeft = Number(headers['content-length'] ?? Infinity);
    const response = this.#response;
    const codings = `${headers['content-encoding'] ?? ''},${headers['transfer-encoding'] ?? ''}`
      .toLowerCase()
      .split(/[\s,]+/)
      .filter((coding) => !['', 'identity', 'chunked'].includes(coding));
    const dropped = [...HOP_HEADERS, 'content-length'];
    if (codings.length > 0) {
      this.#decoder = DECODERS.get(codings.join())?.();
      if (!this.#decoder) {
        response.writeHead(502).end('Plugyard withheld this response: it cannot search that encoding for bound keys.');
        return controller.abort(new Error('The encoding is not known.'));
      }
      dropped.push('content-encoding');
      this.#decode(this.#decoder, controller);
    }
    const passed = this.#headersOf(controller, dropped);
    const isLengthTrue = !this.#decoder && (this.#scrubber.keepsLength || response.req.method === 'HEAD');
    // It goes last, since Node re-encodes a `Content-Disposition` that follows it.
    if (isLengthTrue && this.#bytesLeft < Infinity) passed.push('Content-Length', String(this.#bytesLeft));

    response.sendDate = false;
    response.on('drain', () => (this.#decoder ?? controller).resume());
    response.writeHead(status, this.#scrubber.text(reason), passed);
    // The head goes out with whatever has arrived of the body. `flushHeaders` would garble bytes beyond ASCII.
    process.nextTick(() => response.writableEnded || response.write(NOTHING));
  }

  onResponseData(controller: Controller, chunk: Buffer): void {
    const hasRoom = this.#decoder ? this.#decoder.write(chunk) : this.#send(chunk);
    this.#bytesLeft -= chunk.length;
    // Paused at the last byte, undici would take the server's closing of the connection for a failure.
    if (!hasRoom && this.#bytesLeft > 0) controller.pause();
  }

  onResponseEnd(): void {
    if (this.#decoder) this.#decoder.end();
    else this.#end();
  }

  /** The plugin sees the connection break, as it would have unbound. */
  onResponseError(): void {
    this.#decoder?.destroy();
    if (!this.#response.writableEnded) this.#response.destroy();
  }

  onRequestUpgrade(controller: Controller, status: number, _headers: IncomingHttpHeaders, outside: Duplex): void {
    this.#onStatus(status);
    const inside = this.#response.req.socket;
    this.#response.sendDate = false;
    this.#response.writeHead(status, this.#headersOf(controller, [])).flushHeaders();
    this.#response.detachSocket(inside);
    pipeline(inside, outside, () => {});
    pipeline(outside, scrubFrames(this.#scrubber), inside, () => {});
  }

  #decode(decoder: Transform, controller: Controller): void {
    decoder
      .on('data', (chunk: Buffer) => this.#send(chunk) || decoder.pause())
      .on('drain', () => controller.resume())
      .on('end', () => this.#end())
      .on('error', () => this.#response.destroy());
    this.#response.once('close', () => decoder.destroy());
  }

  #send(chunk: Buffer): boolean {
    const clean = this.#body.write(chunk);
    return clean.length === 0 || this.#response.write(clean);
  }

  #end(): void {
    this.#response.end(this.#body.write(NOTHING, true));
  }

  #headersOf({ rawHeaders }: Controller, dropped: readonly string[]): string[] {
    const texts = (rawHeaders as Buffer[]).map((bytes) => this.#scrubber.text(bytes.toString('latin1')));
    return texts.filter((_, index) => !dropped.includes(texts[index - (index % 2)]?.toLowerCase() ?? ''));
  }
}
