import { stringifyJson } from '@plugyard/core';
import type { FastifyInstance } from 'fastify';
import { type AppParts, identify, whenGone } from './app-parts.js';

const HEARTBEAT_MS = 15_000;
/** A client that falls this far behind is cut off. It reconnects, and reads afresh what it shows. */
const MAX_UNREAD_BYTES = 8e6;

export function addEventRoute(app: FastifyInstance, parts: AppParts): void {
  app.get<{ Querystring: { types?: string | string[] } }>(
    '/api/events',
    { onRequest: identify(parts, 'owner') },
    (request, reply) => {
      const gone = whenGone(reply);
      const { raw } = reply.hijack();
      const end = (): void => void raw.end();
      const write = (text: string): void => {
        try {
          // The token may have expired since the stream began.
          parts.gate.identify(request.raw);
        } catch {
          return end();
        }
        if (raw.writableLength > MAX_UNREAD_BYTES) raw.destroy();
        else if (!raw.writableEnded) raw.write(text);
      };
      raw.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' }).write(': open\n\n');
      const unsubscribe = parts.subscribe(
        (event) => write(`data: ${stringifyJson(event)}\n\n`),
        request.query.types?.toString().split(','),
      );
      const heartbeat = setInterval(() => write(':\n\n'), HEARTBEAT_MS);
      gone.addEventListener('abort', end);
      parts.stopping.addEventListener('abort', end);
      raw.once('close', () => {
        unsubscribe();
        clearInterval(heartbeat);
        parts.stopping.removeEventListener('abort', end);
      });
    },
  );
}
