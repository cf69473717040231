import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { OWNER, openHost, TEST_ENV } from '../../../test/support/host.ts';
import { serveSpeech } from '../../../test/support/speech.ts';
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

test.each([
  ['the chat', 'yes', 'once'],
  ['the page', 'yes', 'once'],
  ['the page', 'no', 'deny'],
] as const)("a call's approval is answered in %s with %s, and the call is told", async (place, decision, answer) => {
  const model = await serveModel((last) =>
    last === 'ring' ? { tool: 'phone__call_owner', input: { reason: 'x' } } : 'Done.',
  );
  const { api, install } = await openDaemon({ env: model.env });
  await install(channelPlugin());
  const phone = playChannel(api);
  await phone.request('call/incoming', { callId: 'a', from: OWNER_ID, voiceReady: true });
  const asked = phone.request('call/ask', { callId: 'a', question: 'ring' });
  await phone.reply('for always');
  const [approval] = await api.approvals.list();
  expect(approval).toMatchObject({ tool: 'phone__call_owner' });
  await (place === 'the chat' ? phone.write('1') : api.approvals.answer(approval!.id, answer));
  expect(await asked).toEqual({ answer: 'Done.' });
  expect(await api.approvals.list()).toEqual([]);
  expect((await phone.seen()).find(({ method }) => method?.endsWith('approval-resolved')).params).toMatchObject({
    decision,
    via: 'chat',
  });
});

test('a call that comes as the daemon starts waits until it can be answered', async () => {
  const files = channelPlugin();
  const incoming = {
    id: 'early',
    method: 'mercury/call/incoming',
    params: { callId: 'a', from: OWNER_ID, voiceReady: true },
  };
  files['server.mjs'] += `send(${JSON.stringify(incoming)});`;
  const first = await openDaemon();
  await first.install(files);
  await first.daemon.close();
  const phone = playChannel((await openDaemon({ home: first.home })).api);
  const answer = async () => (await phone.seen()).find(({ id }) => id === 'early');
  await expect.poll(answer).toBeDefined();
  expect(await answer()).toMatchObject({ result: { accept: true } });
});

test("the agent plans a call in the owner's turns alone, and only while it may use call_owner", async () => {
  const model = await serveModel((last, { tools }) => {
    if (!last.startsWith('Okay')) return last;
    const isOffered = tools?.some((tool: any) => tool.function.name === 'plan_call');
    return isOffered ? { tool: 'plan_call', input: { when: 'in ten minutes', topic: 'the oven' } } : 'No tool.';
  });
  const clock = fakeClock(Date.UTC(2027, 0, 15, 15));
  const { api, install } = await openDaemon({ env: model.env, clock });
  const files = channelPlugin();
  Object.assign((files['mercury-plugin.json'] as any).settings.fields, {
    memberAccess: { type: 'string', default: 'extended' },
  });
  await install(files);
  await api.config.set('timeZone', 'UTC');
  await api.settings.set('phone', 'members', '+15550100002');
  const phone = playChannel(api);
  const question = 'Okay, call me back in ten minutes';

  await phone.write(question, '15550100002@s.whatsapp.net');
  await phone.reply('No tool.');
  expect(model.requests[0].tools).not.toEqual([]);
  await phone.request('call/incoming', { callId: 'a', from: OWNER_ID, voiceReady: true });
  expect((await phone.request('call/ask', { callId: 'a', question })).answer).toMatch(/3:10 PM.*the oven/);
  await phone.reply('Send /calls to see or cancel it.');
  await api.tools.set('phone__call_owner', 'off');
  await phone.write(question);
  await phone.reply('No tool.');

  clock.advance(600_000);
  await expect.poll(phone.seen).toContainEqual({ method: 'call_owner', params: { reason: 'the oven' } });
});

test('with no daemon, a call is refused at once, with the cure', async () => {
  const { host, install } = await openHost();
  await install(channelPlugin());
  const phone = playChannel(host as any);
  await phone.emit('call/incoming', { callId: 'a', from: OWNER_ID, voiceReady: true }, { id: 'call' });
  await expect.poll(phone.seen).toContainEqual(
    expect.objectContaining({
      id: 'call',
      error: expect.objectContaining({ message: expect.stringContaining('Start the daemon') }),
    }),
  );
});

test("a voice note is transcribed by the channel's model, or else the host's, or else the default", async () => {
  const provider = await serveSpeech();
  const env = { ...TEST_ENV, OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.baseUrl };
  const { api, home, install } = await openDaemon({ env });
  const files = channelPlugin();
  (files['mercury-plugin.json'] as any).settings.fields.transcriptionModel = { type: 'string' };
  await install(files);
  const path = join(home, 'data', 'phone', 'note.ogg');
  const sendNote = async () => {
    const phone = playChannel(api);
    const count = provider.recordings.length;
    await phone.seen();
    writeFileSync(path, 'OggS');
    const attachments = [{ kind: 'voice', path }];
    await phone.emit('channel/message', { id: crypto.randomUUID(), chatId: OWNER_ID, senderId: OWNER_ID, attachments });
    await expect.poll(() => provider.recordings).toHaveLength(count + 1);
  };
  await sendNote();
  await api.config.set('transcriptionModel', 'of-the-host');
  await sendNote();
  await api.settings.set('phone', 'transcriptionModel', 'of-the-channel');
  await sendNote();
  expect([...provider.models]).toEqual(['whisper-1', 'of-the-host', 'of-the-channel']);
});
