import { expect, test } from 'vitest';
import { OWNER, openChannel, until } from './channel.ts';

test.each(['starting', 'needs-pairing', 'pairing', 'connected', 'disconnected', 'logged-out', 'error'])(
  'the state %s replaces the whole status',
  (state) => {
    const channel = openChannel();
    channel.status('pairing', { qr: 'old' });
    channel.status(state, { detail: 'why', account: null, pairCode: 'x'.repeat(33) });
    expect(channel.bridge.info().status).toEqual({ state, detail: 'why' });
  },
);

test('an unknown state is an error, and the end of the plugin clears its activity', async () => {
  const channel = openChannel();
  channel.status('dancing');
  channel.notify('activity', { listening: true });
  expect(channel.bridge.info()).toMatchObject({
    status: { state: 'error' },
    activity: { listening: true, muted: false },
  });
  await channel.endPlugin();
  expect(channel.bridge.info()).toMatchObject({ status: { state: 'disconnected' }, activity: { listening: false } });
});

test('a turn shows typing, then sends its formatted text and its assets', async () => {
  const asset = { id: 'a1', name: 'cat.png', mimeType: 'image/png', size: 3, origin: 'draw', createdAt: '' };
  const channel = openChannel({ reply: async () => ({ text: '**Done**', assets: [asset] }) });
  channel.post('draw');
  await until(() => channel.requests.length === 4);
  expect(channel.requests.filter(({ method }) => method === 'typing').map(({ on }) => on)).toEqual([true, false]);
  expect(channel.requests.filter(({ method }) => method !== 'typing')).toEqual([
    { method: 'send', chatId: OWNER, text: '*Done*' },
    { method: 'sendFile', chatId: OWNER, path: '/staged/cat.png' },
  ]);
});

test.each([
  [undefined, { method: 'qr' }, { qr: 'scan-me' }],
  ['+1 (555) 010-0009', { method: 'code', phone: '15550100009' }, { pairCode: 'ABCD' }],
])('pairing with %s gives a code, even one that comes before the answer', async (phone, params, code) => {
  const channel = openChannel();
  channel.status('needs-pairing');
  channel.onRequest = () => channel.status('pairing', code);
  expect(await channel.bridge.pair(phone)).toEqual({ state: 'pairing', ...code });
  expect(channel.requests).toEqual([{ method: 'pair', params }]);
});

test('pairing says why it failed', async () => {
  const channel = openChannel();
  channel.status('needs-pairing');
  await expect(channel.bridge.pair('mine')).rejects.toMatchObject({ code: 'INPUT_INVALID' });
  const pairing = channel.bridge.pair();
  channel.clock.advance(25_000);
  await expect(pairing).rejects.toMatchObject({ code: 'TIMED_OUT' });
  await expect(openChannel({ type: 'desktop' }).bridge.pair()).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
});

const losses = ({ events }: ReturnType<typeof openChannel>) => events.filter(({ type }) => type === 'link-lost');

test('the owner is told once of a logout, across a restart too, and not of their own unlinking', async () => {
  const channel = openChannel();
  await channel.bridge.unlink();
  channel.status('logged-out');
  expect(channel.requests).toMatchObject([{ method: 'unlink' }]);
  expect(losses(channel)).toEqual([]);
  channel.status('connected');
  channel.status('logged-out');
  await channel.restart('logged-out');
  expect(losses(channel)).toMatchObject([
    { reason: 'logged-out', error: { remedy: { action: 'pair', instance: 'phone' } } },
  ]);
});

test('restarts by the host, as for a run of new settings, are not held against the link', async () => {
  const channel = openChannel();
  for (let restarts = 0; restarts < 10; restarts++) {
    await channel.endPlugin();
    channel.startPlugin();
  }
  expect(losses(channel)).toEqual([]);
});

test('dropped links and dead processes spend one budget, which only sustained uptime restores', async () => {
  const channel = openChannel();
  const flap = (uptimeMs: number) => {
    channel.clock.advance(uptimeMs);
    channel.status('disconnected');
    channel.status('connected');
  };
  for (const uptimeMs of [6000, 6000, 6000, 60_000, 6000, 6000, 6000, 6000, 6000]) flap(uptimeMs);
  expect(losses(channel)).toEqual([]);
  await channel.endPlugin({ code: 'PLUGIN_CRASHED', message: 'It exited.' });
  channel.startPlugin();
  flap(6000);
  expect(losses(channel)).toMatchObject([{ reason: 'unstable' }]);
});
