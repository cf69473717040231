import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { OWNER } from '../../../test/support/host.ts';
import { channelPlugin, OWNER_ID, openTerminal, playChannel } from './chats.ts';
import { serveModel } from './model.ts';

test("a call-back is placed in the owner's time zone, survives a restart, and rings once", async () => {
  const clock = fakeClock(Date.UTC(2027, 0, 15, 15));
  const first = await openDaemon({ clock });
  await first.install(channelPlugin());
  await first.api.config.set('timeZone', 'America/Los_Angeles');
  const terminal = await openTerminal(first.api);
  await terminal.write('/call at 5 pm about the trip');
  await terminal.reply('5:00');
  await first.daemon.close();

  const { api } = await openDaemon({ clock, home: first.home });
  const phone = playChannel(api);
  await phone.write('/calls');
  await phone.reply('the trip');
  const rung = async () => (await phone.seen()).filter(({ method }) => method === 'call_owner');
  clock.advance(10 * 3600_000 - 1000);
  expect(await rung()).toEqual([]);
  clock.advance(1000);
  await expect.poll(rung).toEqual([{ method: 'call_owner', params: { reason: 'the trip' } }]);
  await phone.write('/calls');
  await phone.reply('No calls are planned');
});

test('the plugin gets an outgoing call only when the host has run call_owner, for whichever caller', async () => {
  const { api, install } = await openDaemon();
  await install(channelPlugin());
  const phone = playChannel(api);
  expect(await phone.request('call/briefing', { callId: 'a' })).toBeUndefined();
  await api.tools.call('phone__call_owner', { reason: 'busy' }, OWNER);
  await api.calls.list(); // The session hears of a call's end when the log is written.
  expect(await phone.request('call/briefing', { callId: 'a' })).toBeUndefined();
  await api.tools.call('phone__call_owner', { reason: 'news' }, OWNER);
  expect(await phone.request('call/briefing', { callId: 'a' })).toHaveProperty('instructions');
  expect(await phone.request('call/briefing', { callId: 'b' })).toBeUndefined();
});

test("a call's approval is answered in the chat, and the call is told", async () => {
  const model = await serveModel((last) =>
    last === 'ring' ? { tool: 'phone__call_owner', input: { reason: 'x' } } : 'Done.',
  );
  const { api, install } = await openDaemon({ env: model.env });
  await install(channelPlugin());
  const phone = playChannel(api);
  await phone.request('call/incoming', { callId: 'a', from: OWNER_ID, voiceReady: true });
  const asked = phone.request('call/ask', { callId: 'a', question: 'ring' });
  await phone.reply('for always');
  expect(await api.approvals.list()).toEqual([]);
  await phone.write('1');
  expect(await asked).toEqual({ answer: 'Done.' });
  expect((await phone.seen()).find(({ method }) => method?.endsWith('approval-resolved')).params).toMatchObject({
    decision: 'yes',
    via: 'chat',
  });
});
