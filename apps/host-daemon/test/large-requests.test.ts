import { request } from 'node:http';
import { expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';

test("a token's large requests take turns, and hold up neither its small ones nor another token's", async () => {
  const { api, url } = await openDaemon();
  const [slow, other] = [await api.tokens.create('slow'), await api.tokens.create('other')];
  const headersOf = ({ token }) => ({ authorization: `Bearer ${token}`, 'content-type': 'application/json' });
  const answered = [];
  async function send(name, client, bytes) {
    const body = `{${' '.repeat(bytes)}}`;
    const { status } = await fetch(`${url}/api/tools/list`, { method: 'POST', headers: headersOf(client), body });
    answered.push([name, status]);
  }

  const headers = { ...headersOf(slow), 'content-length': 300_000, expect: '100-continue' };
  const stalled = request(`${url}/api/tools/list`, { method: 'POST', headers }).on('error', () => {});
  await new Promise((resolve) => stalled.on('continue', resolve).flushHeaders());
  const waiting = send('next', slow, 300_000);
  await send('of another', other, 300_000);
  await send('small', slow, 10);
  stalled.destroy();
  await waiting;
  expect(answered).toEqual([
    ['of another', 200],
    ['small', 200],
    ['next', 200],
  ]);
});
