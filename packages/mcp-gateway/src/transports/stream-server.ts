import type { Duplex } from 'node:stream';
import { INVALID_REQUEST, type JSONRPCMessage, PARSE_ERROR } from '@modelcontextprotocol/server';
import { LineSplitter, parseJson, withDeadline } from '@plugyard/core';
import { ClientConnection } from './connection.js';
import type { Endpoint } from '../endpoint.js';
import { errorResponse, MAX_MESSAGE_BYTES, type Responder, TOO_LARGE } from '../json-rpc.js';
import { LARGE_REQUEST_BYTES, restAfterWork } from '../large-requests.js';
import { serialize } from './serialize.js';

/** A client that ends its input may have died, or may be a shell pipe that still wants its answers. */
const LAST_ANSWERS_MS = 5000;
const FLUSH_MS = 1000;

/** MCP's stdio framing: one JSON-RPC message on each line, both ways. */
export function serveStream(stream: Duplex, endpoint: Endpoint): void {
  if (stream.destroyed) return;
  const connection = new ClientConnection(endpoint, { isConnected: () => !stream.destroyed }, send);
  const responder: Responder = {
    send,
    finish(answer) {
      if (answer) send(answer);
      if (stream.readableEnded && !connection.isBusy) stream.end();
    },
  };
  const lines = new LineSplitter({
    maxBytes: MAX_MESSAGE_BYTES,
    onLine: receive,
    onOverflow: () => send(errorResponse(undefined, INVALID_REQUEST, TOO_LARGE)),
  });
  const forget = endpoint.onClose(hangUp);
  let cancelDeadline: (() => void) | undefined;

  endpoint.unread.track(stream);
  stream.on('data', (chunk: Buffer) => lines.push(chunk));
  stream.on('drain', () => stream.resume());
  if (stream.readableEnded) endOfInput();
  else stream.on('end', endOfInput);
  stream.on('close', () => {
    forget();
    cancelDeadline?.();
    void connection.close();
  });

  function receive(line: string): void {
    const text = line.trim();
    if (text === '') return;
    if (text.length > LARGE_REQUEST_BYTES) {
      stream.pause();
      void restAfterWork().then(() => stream.writableNeedDrain || stream.resume());
    }
    let message: unknown;
    try {
      message = parseJson(text);
    } catch {
      return send(errorResponse(undefined, PARSE_ERROR, 'The line is not valid JSON.'));
    }
    connection.receive(message, responder);
  }

  function endOfInput(): void {
    lines.end();
    cancelDeadline = endpoint.clock.after(LAST_ANSWERS_MS, () => void hangUp());
    responder.finish();
  }

  /** Applies backpressure: no more requests are read until the client reads its answers. */
  function send(message: JSONRPCMessage): void {
    endpoint.unread.makeRoom();
    if (!stream.writable) return;
    // With the id before the result, a relay need not parse the result.
    const ordered = 'result' in message ? Object.assign({ jsonrpc: '2.0', id: message.id }, message) : message;
    stream.cork();
    for (const piece of serialize(ordered, '', '\n')) if (!stream.write(piece)) stream.pause();
    stream.uncork();
  }

  async function hangUp(): Promise<void> {
    await connection.close();
    await withDeadline(new Promise((flushed) => stream.end(flushed)), FLUSH_MS, () => {});
    stream.destroy();
  }
}
