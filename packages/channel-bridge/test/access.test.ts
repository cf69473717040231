import { expect, test } from 'vitest';
import { MEMBER, OWNER, openChannel, STRANGER, until } from './channel.ts';

test('the owner is known behind a LID, which is remembered, and answered in the chat as it was named', async () => {
  const channel = openChannel();
  channel.post('one', { senderId: '100000000000001:7@lid', senderPhone: '15550100001' });
  await channel.hears('re one', '100000000000001:7@lid');
  await channel.restart();
  expect(channel.bridge.isOwner('100000000000001:9@lid')).toBe(true);
});

test.each([
  ['hidden-number', { senderId: '15550100001@lid', senderPhone: null }],
  ['stranger', { senderId: STRANGER }],
  ['own-message', { fromMe: true }],
  ['group', { chatId: 'team@g.us' }],
  ['malformed', { chatId: null }],
  ['empty', { text: ' ' }],
  ['too-old', { timestamp: Date.UTC(2026, 11, 15) }],
])('a drop for the reason %s starts no turn, and its count outlives a restart', async (reason, fields) => {
  const channel = openChannel();
  channel.post('dropped', fields);
  await channel.restart();
  channel.post('dropped', fields);
  channel.post('written while the link was down', { timestamp: channel.clock.now() - 120_000 });
  await channel.hears('re written');
  expect(channel.turns).toHaveLength(1);
  expect(channel.drops()).toEqual({ [reason]: 2 });
});

test.each([
  ['+55 31 9 8123 4567', '553181234567', true],
  ['+52 55 1234 5678', '5215512345678', true],
  ['+55 31 9 8123 4567', '551181234567', false],
  ['+1 555 010 0001', '445550100001', false],
])('the owner %s is %s: %s', (owner, sender, isOwner) => {
  expect(openChannel({ settings: { owner } }).bridge.isOwner(`${sender}@s.whatsapp.net`)).toBe(isOwner);
});

test("the owner is warned when their number is the linked account's", () => {
  const channel = openChannel();
  expect(channel.bridge.info().warnings).toEqual([]);
  channel.status('connected', { account: OWNER });
  expect(channel.bridge.info().warnings).toEqual([expect.stringContaining('linked account')]);
});

test("a member talks, but has no tools and none of the owner's commands", async () => {
  const commands = { list: () => [{ name: 'plugins', description: '' }], run: () => Promise.reject(new Error('ran')) };
  const channel = openChannel({ commands });
  channel.post('/plugins', { senderId: MEMBER });
  channel.post('hi', { senderId: MEMBER });
  await channel.hears('re hi');
  expect(channel.sent(MEMBER)).toEqual(['Only the owner can use that command.', 're hi']);
  expect(channel.turns.map(({ caller }) => caller)).toEqual([undefined]);
});

test('a desktop channel hears only the owner at the computer, and relays its text', async () => {
  const channel = openChannel({ type: 'desktop' });
  channel.post('remote');
  channel.post('hi', { senderId: 'local' });
  await until(() => channel.events.some((event) => event.type === 'relay' && event.markdown === 're hi'));
  expect(channel.drops()).toEqual({ stranger: 1 });
  expect(channel.requests).toEqual([]);
});
