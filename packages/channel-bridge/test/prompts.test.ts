import type { Commands } from '@plugyard/channel-bridge';
import { deferred } from '@plugyard/core';
import { expect, test } from 'vitest';
import { APPROVAL, MEMBER, OWNER, openChannel, STRANGER, until } from './channel.ts';

const ASKED = 'Run `files_delete`';
const REMINDER = 'I still need your answer. Reply *1* for yes, *2* for no, *3* for always.';
const TOO_EARLY = 'before you saw my question';

test.each([
  ['1', 'once'],
  ['Yes!', 'once'],
  ['Yes please', 'once'],
  ['OK, go ahead. Thanks!', 'once'],
  ['👍🏽', 'once'],
  ['No thanks', 'deny'],
  ['No, don’t', 'deny'],
  ['2', 'deny'],
  ['3', 'always'],
])('the reply %s decides %s, ahead of the messages that wait', async (answer, decision) => {
  const channel = openChannel();
  channel.post('delete');
  await channel.hears(ASKED);
  channel.post('later');
  channel.post(answer);
  await channel.hears('re later');
  expect(channel.sent().slice(1)).toEqual([REMINDER, `decided ${decision}`, 're later']);
});

test.each(['yes?', 'yes, but only one', 'no yes', 'thanks', 'do not allow it yet'])(
  '"%s" decides nothing, and the owner is told how to answer',
  async (text) => {
    const channel = openChannel();
    channel.post('delete');
    await channel.hears(ASKED);
    channel.post(text);
    await channel.hears(REMINDER);
    channel.post('3');
    await channel.hears(`re ${text}`);
    expect(channel.sent()).toContain('decided always');
  },
);

test('/stop ends the running turn and skips those that wait', async () => {
  const channel = openChannel();
  channel.post('hang');
  channel.post('skipped');
  await until(() => channel.turns.length);
  channel.post('/stop');
  channel.post('next');
  await channel.hears('re next');
  expect(channel.sent()).toEqual(['Stopped, and skipped 1 more that waited.', 're next']);
});

test('in a group only the owner approves, and only in time', async () => {
  const channel = openChannel({ settings: { allowGroups: true } });
  const chatId = 'team@g.us';
  channel.post('delete', { chatId });
  await channel.hears(ASKED);
  channel.post('3', { chatId, senderId: STRANGER });
  channel.post('3', { chatId, senderId: MEMBER });
  channel.post('3', { chatId: OWNER });
  channel.post('@bot 1', { chatId });
  await channel.hears('decided once');
  channel.post('delete', { chatId });
  await until(() => channel.sent().filter((text) => text.includes(ASKED)).length === 2);
  channel.clock.advance(120_000);
  await channel.hears('decided deny');
  channel.post('1', { chatId });
  await channel.hears('has expired', chatId);
});

test("a member's tool is approved in the owner's chat", async () => {
  const channel = openChannel({ settings: { memberAccess: 'extended' } });
  channel.post('delete', { senderId: MEMBER });
  await channel.hears(ASKED, OWNER);
  channel.post('1', { senderId: MEMBER });
  channel.post('2');
  await channel.hears('decided deny', MEMBER);
});

test('a replayed 1, or one written before the prompt, approves nothing', async () => {
  const channel = openChannel();
  channel.post('1', { id: 'yes' });
  await channel.hears('re 1');
  await channel.restart();
  channel.post('delete');
  await channel.hears(ASKED);
  channel.post('1', { id: 'yes' });
  channel.post('1', { timestamp: channel.clock.now() - 1 });
  channel.post('yes', { timestamp: channel.clock.now() - 60_000 });
  channel.post('2', { timestamp: channel.clock.now() });
  await channel.hears('decided deny');
  expect(channel.heard()).toEqual(['1', 'delete']);
});

test('a prompt takes no answer that was written while the plugin was still sending it', async () => {
  const channel = openChannel();
  const sending = deferred();
  channel.onRequest = (method) => method === 'send' && sending.promise;
  channel.post('delete');
  await channel.hears(ASKED);
  const timestamp = channel.clock.now();
  channel.post('1');
  await new Promise(setImmediate);
  channel.clock.advance(10_000);
  sending.resolve();
  await channel.hears(TOO_EARLY);
  channel.post('3', { timestamp });
  channel.post('2');
  await channel.hears('decided deny');
});

test('a reply that comes in one read with the confirmation of its prompt answers it', async () => {
  const channel = openChannel();
  const sending = deferred();
  channel.onRequest = (method) => method === 'send' && sending.promise;
  channel.post('delete');
  await channel.hears(ASKED);
  sending.resolve();
  channel.post('1');
  await channel.hears('decided once');
});

test.each([
  ['is withdrawn', 0],
  ['expires', 60_000],
])('a 1 for an approval that %s just then does not approve the next in line', async (cause, laterMs) => {
  const channel = openChannel();
  const withdrawal = new AbortController();
  void channel.bridge.askApproval(APPROVAL, withdrawal.signal);
  await channel.hears(ASKED);
  channel.clock.advance(laterMs);
  const next = channel.bridge.askApproval({ ...APPROVAL, caller: 'next' }, new AbortController().signal);
  if (cause === 'expires') channel.clock.advance(60_000);
  else withdrawal.abort();
  await channel.hears('for `next`');
  channel.clock.advance(1000);
  const timestamp = channel.clock.now();
  channel.post('1');
  channel.post('1', { timestamp: timestamp + 60_000 });
  await channel.hears(TOO_EARLY);
  channel.clock.advance(4000);
  channel.post('1', { timestamp });
  channel.post('2');
  expect(await next).toBe('deny');
  expect(channel.heard()).toEqual([]);
});

test("a secret for a plugin's question that was just withdrawn does not go to the next question", async () => {
  const channel = openChannel();
  const withdrawal = new AbortController();
  const question = { title: 'Sign in', prompt: 'The password?', answer: 'text' } as const;
  void channel.bridge.askQuestion(question, withdrawal.signal);
  const next = channel.bridge.askQuestion({ ...question, prompt: 'Your name?' }, new AbortController().signal);
  await channel.hears('The password?');
  withdrawal.abort();
  await channel.hears('Your name?');
  channel.post('hunter2');
  channel.clock.advance(5000);
  channel.post('Ada');
  expect(await next).toEqual({ status: 'answered', answer: 'Ada' });
  expect(channel.heard()).toEqual([]);
});

test('the end of the plugin is a no', async () => {
  const channel = openChannel();
  channel.post('delete');
  await channel.hears(ASKED);
  await channel.endPlugin();
  channel.startPlugin();
  await channel.hears('decided deny');
});

const SECRET = 'hunter2';

function openDialog() {
  const answers: (string | undefined)[] = [];
  let hasAsked = false;
  const commands: Commands = {
    list: () => [{ name: 'setup', description: 'Set up' }],
    async run(_name, _text, chat) {
      hasAsked = true;
      answers.push(await chat.ask('Your key?'));
    },
  };
  const channel = openChannel({ commands });
  async function expectSecretKept() {
    channel.post('next');
    await channel.hears('re next');
    expect(channel.heard()).toEqual(['next']);
    expect(channel.written + channel.sent().join()).not.toContain(SECRET);
  }
  return { channel, answers, expectSecretKept, asking: () => until(() => hasAsked) };
}

test.each(['typed ahead', 'sent while the question is on its way', 'delivered late'])(
  'a message %s answers no question, and is neither stored nor shown to the model',
  async (moment) => {
    const { channel, answers, expectSecretKept, asking } = openDialog();
    const timestamp = channel.clock.now() - 1;
    if (moment.includes('on its way')) channel.status('disconnected');
    channel.post('/setup');
    if (moment.includes('on its way')) await asking();
    if (moment.includes('late')) await channel.hears('Your key?');
    channel.post(SECRET, moment.includes('late') ? { timestamp } : {});
    channel.status('connected');
    await channel.hears(TOO_EARLY);
    expect(channel.sent()[0]).toBe('Your key?');
    channel.post('the reply');
    await expectSecretKept();
    expect(answers).toEqual(['the reply']);
  },
);

test('what was typed ahead for a command that a later one ends is discarded too', async () => {
  const { channel, answers, expectSecretKept } = openDialog();
  for (const text of ['/setup', SECRET, '/help']) channel.post(text);
  await channel.hears('I skipped');
  await expectSecretKept();
  expect(answers).toEqual([undefined]);
});

test("a question that the owner's own command has replaced can be answered at once", async () => {
  const { channel, answers, expectSecretKept } = openDialog();
  for (const count of [1, 2]) {
    channel.post('/setup');
    await until(() => channel.sent().length === count);
  }
  channel.post(SECRET);
  await expectSecretKept();
  expect(answers).toEqual([undefined, SECRET]);
});

test.each(['time', 'a restart'])('a secret whose question was closed by %s is discarded', async (cause) => {
  const { channel, expectSecretKept } = openDialog();
  channel.post('/setup');
  await channel.hears('Your key?');
  if (cause === 'time') channel.clock.advance(15 * 60_000);
  else await channel.restart();
  channel.post(SECRET);
  await channel.hears('I did not read it');
  await expectSecretKept();
});

test('a secret in a caption is not shown to the model, and the question stays open', async () => {
  const { channel, answers, expectSecretKept } = openDialog();
  channel.post('/setup');
  await channel.hears('Your key?');
  channel.post(SECRET, { attachments: [{ kind: 'image', path: '/screenshot.png' }] });
  await channel.hears('as plain text');
  channel.post(SECRET);
  await expectSecretKept();
  expect(answers).toEqual([SECRET]);
});

test('a mistyped command is neither stored nor shown to the model', async () => {
  const { channel, expectSecretKept } = openDialog();
  channel.post(`/setpu ${SECRET}`);
  await expectSecretKept();
});
