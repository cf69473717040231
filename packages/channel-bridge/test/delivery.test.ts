import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openChannel, until } from './channel.ts';

test('a message that is delivered again after a restart runs once', async () => {
  const channel = openChannel();
  channel.post('one', { id: 'same' });
  await channel.hears('re one');
  await channel.restart();
  channel.post('one', { id: 'same' });
  channel.post('two');
  await channel.hears('re two');
  expect(channel.heard()).toEqual(['one', 'two']);
  expect(channel.drops()).toEqual({ duplicate: 1 });
});

test('after a restart a started message is reported, and a queued one runs', async () => {
  const channel = openChannel();
  channel.post('hang');
  channel.post('queued');
  await until(() => channel.turns.length);
  await channel.restart();
  await channel.hears('re queued');
  expect(channel.sent()).toEqual([expect.stringContaining('interrupted'), 're queued']);
  expect(channel.heard()).toEqual(['hang', 'queued']);
});

test.each(['the link', 'the host'])('replies made while the link is down go out when %s is back', async (what) => {
  const channel = openChannel();
  channel.post('one');
  channel.post('two');
  channel.status('disconnected');
  await until(() => channel.bridge.info().unsent === 2);
  expect(channel.sent()).toEqual([]);
  if (what === 'the host') await channel.restart();
  else channel.status('connected');
  await until(() => channel.bridge.info().unsent === 0);
  expect(channel.sent()).toEqual(['re one', 're two']);
});

test('a failed send is tried again before the replies behind it', async () => {
  const channel = openChannel();
  channel.onRequest = () => {
    throw new Error('busy');
  };
  channel.bridge.tellOwner('one');
  channel.bridge.tellOwner('two');
  await until(() => channel.clock.pending().includes(1000));
  channel.onRequest = () => undefined;
  channel.clock.advance(1000);
  await channel.hears('two');
  expect(channel.sent()).toEqual(['one', 'two']);
});

test('200 chats at once each stay in order', async () => {
  const phones = Array.from({ length: 200 }, (_, index) => String(15550200000 + index));
  const channel = openChannel({
    settings: { members: phones.join(',') },
    async reply({ text }) {
      for (let wait = Number(text); wait < 5; wait++) await setImmediate();
      return { text };
    },
  });
  const texts = ['0', '1', '2', '3', '4'];
  for (const text of texts) for (const senderId of phones) channel.post(text, { senderId });
  await until(() => channel.sent().length === 1000);
  for (const phone of phones) expect(channel.sent(phone)).toEqual(texts);
});
