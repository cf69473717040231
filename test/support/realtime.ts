import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { selfSigned } from './certificate.ts';
import { API_KEY, RealtimeSession, Script } from './realtime-session.ts';
import { reader } from './reader.ts';

/**
 * Stands in for OpenAI's Realtime API, on loopback. Any other request gets 404, as `audio/speech` does.
 * With `isTls` it has a certificate for api.openai.com, for a jail whose connections are routed here.
 * The test fails if the API had to refuse an event, unless the test has taken that from `refusals`.
 */
export async function serveRealtime({ isTls = false } = {}) {
  const script = new Script();
  const sessions: RealtimeSession[] = [];
  const tls = isTls ? selfSigned('api.openai.com') : undefined;
  const server = tls ? https.createServer(tls) : http.createServer();
  server.on('request', (_, response) => response.writeHead(404).end());
  const sockets = new WebSocketServer({ server, path: '/v1/realtime' });
  sockets.on('connection', (socket, request) => sessions.push(new RealtimeSession(socket, request, script)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    expect(script.refusals).toEqual([]);
  });

  const { port } = server.address() as AddressInfo;
  return Object.assign(script, {
    apiKey: API_KEY,
    port,
    baseUrl: `http://127.0.0.1:${port}/v1`,
    certificate: tls?.cert,
    sessions,
    /** Resolves when the next sound that starts has been transcribed as `words`. */
    async hear(words: string) {
      script.utterances.push({ words, notBeforeMs: sessions.at(-1)?.receivedMs ?? 0 });
      await expect.poll(() => script.utterances).toEqual([]);
    },
    /** Resolves with the next spoken text that contains `words`. */
    said: reader(() => script.spoken),
    /** The client's events of one type. */
    sent: (type: string): any[] => script.received.filter((event) => event.type === type),
  });
}
