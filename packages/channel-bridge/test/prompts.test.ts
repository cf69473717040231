import type { Commands } from '@plugyard/channel-bridge';
import { expect, test } from 'vitest';
import { MEMBER, OWNER, openChannel, STRANGER, until } from './channel.ts';

const ASKED = 'Run `files_delete`';

test.each([
  ['1', 'once'],
  ['Yes!', 'once'],
  ['2', 'deny'],
  ['3', 'always'],
])('the reply %s decides %s, ahead of the messages that wait', async (answer, decision) => {
  const channel = openChannel();
  channel.post('delete');
  await channel.hears(ASKED);
  channel.post('later');
  channel.post(answer);
  await channel.hears('re later');
  expect(channel.sent().slice(1)).toEqual([`decided ${decision}`, 're later']);
});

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
  channel.post('1', { timestamp: channel.clock.now() - 60_000 });
  channel.post('2');
  await channel.hears('decided deny');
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

test.each(['typed ahead', 'sent while the question is on its way', 'sent in reply'])(
  'a secret %s goes to the dialog alone',
  async (moment) => {
    const { channel, answers, expectSecretKept, asking } = openDialog();
    if (moment.includes('on its way')) channel.status('disconnected');
    channel.post('/setup');
    if (moment.includes('on its way')) await asking();
    if (moment.includes('reply')) await channel.hears('Your key?');
    channel.post(SECRET);
    channel.status('connected');
    await expectSecretKept();
    expect(answers).toEqual([SECRET]);
  },
);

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
