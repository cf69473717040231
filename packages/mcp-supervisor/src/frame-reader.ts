import {
  ByteLineSplitter,
  isJsonObject,
  type JsonObject,
  PlugyardError,
  type RunObserver,
  truncate,
} from '@plugyard/core';
import { parseMediaJson } from './media-json.js';
import { MAX_MESSAGE_BYTES, messageTooLong, type WireListener } from './wire.js';

const MAX_QUOTE_LENGTH = 1000;
/** How much of each end of an unreadable answer is searched for its id. */
const EDGE_LENGTH = 200;
const ID_AT_START = /^\{\s*(?:"jsonrpc"\s*:\s*"2\.0"\s*,\s*)?"id"\s*:\s*(\d+)\s*,(?!\s*"method")/;
const ID_AT_END = /"id"\s*:\s*(\d+)\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?\}\s*$/;

/** Reads a server's stdout: messages go to the listener, and whatever else is there is reported. */
export class FrameReader {
  readonly #listener: WireListener;
  readonly #observer: RunObserver;
  readonly #lines = new ByteLineSplitter({
    maxBytes: MAX_MESSAGE_BYTES,
    onLine: (line) => this.#readLine(line),
    onOverflow: (head) => this.#dropOverlong(head),
  });
  #previousChunk: Buffer = Buffer.alloc(0);
  #isSeekingId = false;
  #hasReportedNoise = false;

  constructor(listener: WireListener, observer: RunObserver) {
    this.#listener = listener;
    this.#observer = observer;
  }

  push(chunk: Buffer): void {
    this.#lines.push(chunk);
    if (this.#isSeekingId) this.#seekIdAtEnd(chunk);
    this.#previousChunk = chunk;
  }

  end(): void {
    this.#lines.end();
  }

  #readLine(bytes: Buffer): void {
    const message = parseMessage(bytes);
    if (message) return this.#listener.receive(message);
    const line = bytes.toString().trim();
    if (line === '') return;

    const id = idIn(line.slice(0, EDGE_LENGTH), ID_AT_START) ?? idIn(line.slice(-EDGE_LENGTH), ID_AT_END);
    if (id === undefined || !line.includes('"jsonrpc"') || !line.startsWith('{')) return this.#reportNoise(line);
    // It is not quoted, since it may hold an image.
    const hint = 'Tell its author. JSON has no NaN or Infinity, and a message must be on one line.';
    this.#listener.fail(id, new PlugyardError('REPLY_INVALID', "The server's answer is not valid JSON.", { hint }));
  }

  #reportNoise(line: string): void {
    const message = `The server wrote a line to stdout that is not an MCP message: ${truncate(line, MAX_QUOTE_LENGTH)}`;
    this.#observer.log('warn', message);
    if (this.#hasReportedNoise) return;
    this.#hasReportedNoise = true;
    this.#observer.lint({ rule: 'stdout-noise', message, hint: 'Write logs to stderr: stdout carries the protocol.' });
  }

  #dropOverlong(head: Buffer): void {
    const error = messageTooLong();
    const id = idIn(head.toString('utf8', 0, EDGE_LENGTH), ID_AT_START);
    if (id === undefined) this.#isSeekingId = true;
    else this.#listener.fail(id, error);
    this.#observer.fault(error.toJSON());
  }

  /** The TypeScript SDK writes the id after the result. */
  #seekIdAtEnd(chunk: Buffer): void {
    const lineEnd = chunk.indexOf('\n');
    if (lineEnd === -1) return;
    this.#isSeekingId = false;
    const tail = Buffer.concat([this.#previousChunk, chunk.subarray(0, lineEnd)]).subarray(-EDGE_LENGTH);
    const id = idIn(tail.toString(), ID_AT_END);
    if (id !== undefined) this.#listener.fail(id, messageTooLong());
  }
}

/** Hand-written servers leave out `jsonrpc`, and loggers write JSON too, so the shape decides. */
function parseMessage(line: Buffer): JsonObject | undefined {
  const value = parseMediaJson(line);
  if (!isJsonObject(value)) return undefined;
  return 'jsonrpc' in value || ('id' in value && ('result' in value || 'error' in value)) ? value : undefined;
}

function idIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
