import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { BridgeOptions } from '@plugyard/channel-bridge';
import { deferred } from '@plugyard/core';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openChannel, until } from './channel.ts';

function openWithFiles(transcribe?: BridgeOptions['transcribe']) {
  const dir = tempDir({ 'data/a.png': 'png', 'data/a.ogg': 'ogg', 'data/big': '', 'data-other/b.txt': 'private' });
  symlinkSync(join(dir, 'data-other'), join(dir, 'data/link'));
  truncateSync(join(dir, 'data/big'), 25 * 2 ** 20 + 1);
  const files = { folders: () => [join(dir, 'data')], stage: () => Promise.reject(new Error('unused')) };
  const attach = (kind: string, ...paths: string[]) => ({
    attachments: paths.map((path) => ({ kind, path: `${dir}/${path}` })),
  });
  return { channel: openChannel({ files, transcribe }), attach };
}

test('the first ten photos reach the agent with their type', async () => {
  const { channel, attach } = openWithFiles();
  channel.post('look', attach('image', ...Array<string>(11).fill('data/a.png')));
  await channel.hears('re look');
  const photo = { name: 'a.png', mimeType: 'image/png', bytes: Buffer.from('png') };
  expect(channel.turns[0]?.attachments).toEqual(Array(10).fill(photo));
});

test.each([
  ['data-other/b.txt', 'own folders'],
  ['data/../data-other/b.txt', 'own folders'],
  ['data/link/b.txt', 'own folders'],
  ['data/missing', 'own folders'],
  ['data/big', 'the limit is 25 MiB'],
])('%s is refused with the reason, and spoils no other file', async (path, reason) => {
  const { channel, attach } = openWithFiles();
  channel.post('look', attach('document', path, 'data/a.png'));
  await channel.hears('re look');
  expect(channel.sent()[0]).toContain(reason);
  expect(channel.turns[0]?.attachments?.map(({ name }) => name)).toEqual(['a.png']);
});

test('a voice note keeps its place while it is transcribed', async () => {
  const words = deferred<string>();
  let isTranscribing = false;
  const { channel, attach } = openWithFiles(() => {
    isTranscribing = true;
    return words.promise;
  });
  channel.post('', attach('voice', 'data/a.ogg'));
  channel.post('typed');
  await until(() => isTranscribing);
  words.resolve('spoken');
  await channel.hears('re typed');
  expect(channel.heard()).toEqual(['spoken', 'typed']);
});

test('without a transcriber the sender is asked for text', async () => {
  const { channel, attach } = openWithFiles();
  channel.post('', attach('voice', 'data/a.ogg'));
  await channel.hears('Send it as text.');
  expect(channel.turns).toEqual([]);
});

test.each([
  ['Yes.', 'decided once'],
  ['Always', 'decided once'],
  ['No, thank you.', 'decided deny'],
  ['What is that?', 'I still need your answer'],
])('during an approval, a voice note that says "%s" brings "%s"', async (words, outcome) => {
  const { channel, attach } = openWithFiles(async () => words);
  channel.post('delete');
  await channel.hears('Run `files_delete`');
  channel.post('', attach('voice', 'data/a.ogg'));
  await channel.hears(outcome);
  const isOpen = !outcome.startsWith('decided');
  if (isOpen) channel.post('2');
  channel.post('next');
  await channel.hears('re next');
  expect(channel.heard()).toEqual(isOpen ? ['delete', words, 'next'] : ['delete', 'next']);
});

test('a voice note approves nothing that was asked while it was transcribed', async () => {
  const words = deferred<string>();
  const { channel, attach } = openWithFiles(() => words.promise);
  channel.post('delete');
  await channel.hears('Run `files_delete`');
  channel.post('again, delete');
  channel.post('', attach('voice', 'data/a.ogg'));
  channel.clock.advance(1000);
  channel.post('2');
  await until(() => channel.sent().filter((text) => text.startsWith('Run')).length === 2);
  words.resolve('Yes');
  await channel.hears('before you saw my question');
  expect(channel.sent()).not.toContain('decided once');
});
