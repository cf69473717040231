import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { deferred, success, type Tool } from '@plugyard/core';
import { createGateway } from '@plugyard/mcp-gateway';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';

const tool = { name: 'read', description: 'Read.', inputSchema: { type: 'object' }, readOnly: true } as unknown as Tool;
const LARGE = success('x'.repeat(45e6));

/** A gateway whose one tool answers with 45 MB, once `ready` has. `post` reads nothing of the response's body. */
async function mount(ready: () => unknown = () => {}) {
  const tools = { list: async () => [tool], call: async () => (await ready(), LARGE) };
  const gateway = createGateway({ host: { tools }, serverInfo: { name: 'mine', version: '1.0.0' } });
  const { url } = await serve((req, res) => gateway.handle(req, res, { id: String(req.headers.from) }));
  onTestFinished(() => gateway.close());
  let id = 0;
  async function post(from: string, method: string, params: object, session?: string) {
    const headers = { from, 'content-type': 'application/json', ...(session && { 'mcp-session-id': session }) };
    const outgoing = request(url, { method: 'POST', headers, agent: false });
    onTestFinished(() => void outgoing.destroy());
    outgoing.end(JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params }));
    return ((await once(outgoing, 'response')) as [IncomingMessage])[0].on('error', () => {});
  }
  return async (client: string) => {
    const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: client, version: '1' } };
    const session = String((await post(client, 'initialize', params)).resume().headers['mcp-session-id']);
    return (method = 'tools/call') => post(client, method, { name: 'read' }, session);
  };
}

test('a client that does not read its answers is refused until it does, and no other is', async () => {
  const open = await mount();
  const [deaf, other] = [await open('deaf'), await open('other')];
  const unread = [await deaf(), await deaf()];
  const refusal = await deaf('ping');
  expect([refusal.statusCode, await text(refusal)]).toEqual([429, expect.stringContaining('has not read')]);
  expect((await other('ping')).statusCode).toBe(200);
  await Promise.all(unread.map((response) => once(response.resume(), 'end')));
  expect((await deaf('ping')).statusCode).toBe(200);
});

test('answers that were already on their way do not pile up either', async () => {
  const allAsked = deferred();
  let asked = 0;
  const deaf = await (await mount(() => (++asked === 8 && allAsked.resolve(), allAsked.promise)))('deaf');
  const answers = await Promise.allSettled(Array.from({ length: 8 }, () => deaf()));
  const reads = answers.map(
    async (answer) => answer.status === 'fulfilled' && once(answer.value.resume(), 'end').catch(() => false),
  );
  expect((await Promise.all(reads)).filter(Boolean).length).toBeLessThan(8);
});
