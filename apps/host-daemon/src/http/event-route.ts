import { stringifyJson, tryOr } from '@plugyard/core';
import type { FastifyInstance } from 'fastify';
import type { Gate } from '../access/gate.js';
import type { EventHub } from '../event-hub.js';
import { authorize, requestSignal } from './authorize.js';

const HEARTBEAT_MS = 15_000;
/** A client that falls this far behind is disconnected. It can then reconnect and reload its data. */
const MAX_UNREAD_BYTES = 8e6;

export function addEventRoute(app: FastifyInstance, gate: Gate, events: EventHub, stopping: AbortSignal): void {
  app.get<{ Querystring: { types?: string | string[] } }>(
    '/api/events',
    { onRequest: authorize(gate, 'owner') },
    (request, reply) => {
      const signal = requestSignal(reply);
      const { raw } = reply.hijack();
      const end = (): void => void raw.end();
      const write = (text: string): void => {
        // The token may have expired since the stream began.
        if (!tryOr(undefined, () => gate.identify(request.raw))) return end();
        if (raw.writableLength > MAX_UNREAD_BYTES) raw.destroy();
        else if (!raw.writableEnded) raw.write(text);
      };
      raw.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).write(': open\n\n');
      const unsubscribe = events.subscribe(
        (event) => write(`data: ${stringifyJson(event)}\n\n`),
        request.query.types?.toString().split(','),
      );
      const heartbeat = setInterval(() => write(':\n\n'), HEARTBEAT_MS);
      signal.addEventListener('abort', end);
      stopping.addEventListener('abort', end);
      raw.once('close', () => {
        unsubscribe();
        clearInterval(heartbeat);
        stopping.removeEventListener('abort', end);
      });
    },
  );
}
