import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { assertScenario, findScenarios, openDevHost, type Reload, startPlugin } from '@plugyard/testing';
import { expect, onTestFinished, test } from 'vitest';
import { type Files, tempDir, writeFiles } from '../../../test/support/files.ts';
import { TEST_ENV as env } from '../../../test/support/host.ts';
import { modulePlugin, serverPlugin, tool } from './support.ts';

const example = (name: string) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

const NOTES = modulePlugin(
  `let count = 0;
  ctx.tools.register({ name: 'save', execute: () => 'Saved **' + ++count + '**' });`,
  { contributes: { tools: [tool('save', false)] } },
);

/** A channel that is linked, and runs `top` with `tell(method, params)` once the host has greeted it. */
const channelPlugin = (top = '') => {
  const tools = [{ name: 'a' }];
  const files = serverPlugin(
    tools,
    `const tell = (method, params, id) => console.log(JSON.stringify({ jsonrpc: '2.0', id, method: 'mercury/' + method, params }));`,
    {
      contributes: { tools: [tool('a')], channel: { type: 'whatsapp' } },
      settings: { version: 1, fields: { owner: { type: 'string', format: 'phone', default: '+12025550100' } } },
    },
  );
  const source = (files['server.mjs'] as string).replace(
    'const result',
    `if (!method) continue;
    if (method === 'notifications/initialized') tell('channel/status', { state: 'connected' });
    ${top}
    const result`,
  );
  return { ...files, 'server.mjs': source };
};

function play(plugin: Files, yaml: string) {
  const dir = tempDir({ ...plugin, 'scenarios/a.yaml': yaml });
  return assertScenario(dir, join(dir, 'scenarios/a.yaml'), { env });
}

test('the owner answers approvals in a chat with 2, 1 and 3, and reads formatted replies', async () => {
  const ask = `{ chat: Save it, agent: { call: save }, expect: { replies: [{ $contains: save }], result: null } }`;
  const scenario = `steps:
  - ${ask}
  - { chat: 2, expect: { result: { error: { code: APPROVAL_DENIED } } } }
  - ${ask}
  - { chat: 1, expect: { replies: { $contains: 'Saved *1*' } } }
  - ${ask}
  - { chat: /stop, expect: { replies: { $contains: Stopped. } } }
  - ${ask}
  - chat: 3
  - { chat: Again, agent: { call: save, reply: Done }, expect: { replies: [Done], result: { text: 'Saved **3**' } } }`;
  await expect(play(NOTES, scenario)).resolves.toBeUndefined();
});

test('a call has a question, a spoken approval and a summary', async () => {
  await using plugin = await startPlugin(tempDir(NOTES), { env });
  const chat = await plugin.chat();
  await expect(chat.confirm(true)).rejects.toThrow('No call is waiting');
  expect((await chat.say('Keep this', { call: 'save', reply: 'It is kept.' })).spoken).toHaveLength(1);
  expect(await chat.confirm(true)).toMatchObject({ spoken: ['It is kept.'], result: { ok: true } });
  await chat.say('And this', { call: 'save' });
  expect((await chat.confirm(false)).result).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  expect((await chat.hangUp()).replies.join()).toMatch(/You.*Keep this\n.*It is kept\./s);
  await expect(chat.hangUp()).rejects.toThrow('No call is open');
});

test("a channel's own call reaches the agent", async () => {
  const ringing = channelPlugin(`if (method === 'tools/call') {
    tell('call/incoming', { callId: 'c', from: '12025550100@s.whatsapp.net', voiceReady: true }, 'r1');
    tell('call/ask', { callId: 'c', question: 'Is it raining?' }, 'r2');
  }`);
  await expect(play(ringing, 'steps: [call: a, heard: raining]')).resolves.toBeUndefined();
});

test('a send that the channel refuses fails the step with its words', async () => {
  const refusing = channelPlugin(`if (method === 'mercury/channel/send') {
    console.log(JSON.stringify({ jsonrpc: '2.0', id, error: { code: -32000, message: 'No such chat' } }));
    continue;
  }`);
  await expect(play(refusing, 'steps: [chat: Hello]')).rejects.toThrow('No such chat');
});

test('webphone is linked, and its own message is answered through its own send', async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  await using plugin = await startPlugin(example('webphone'), { env, settings: { port } });
  const chat = await plugin.chat();
  const { pairCode } = await chat.pair('+12025550123');
  // The jail publishes a port a moment after the plugin has opened it.
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/`)).ok).toBe(true);
  const token = await (await fetch(`http://127.0.0.1:${port}/link`, { method: 'POST', body: pairCode })).text();
  await chat.status('connected');
  const body = new FormData();
  body.set('message', JSON.stringify({ id: crypto.randomUUID(), text: 'Good morning', isVoiceNote: false }));
  await fetch(`http://127.0.0.1:${port}/messages`, {
    method: 'POST',
    body,
    headers: { authorization: `Bearer ${token}` },
  });
  expect((await chat.heard('morning')).replies).toEqual(['You said: Good morning']);
});

test.for(['webphone', 'desktop'])('the scenarios of %s pass', { timeout: 90_000 }, async (name) => {
  const files = findScenarios(example(name));
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) await assertScenario(example(name), file, { env });
});

test('dev reloads a channel plugin', async () => {
  const dir = tempDir(channelPlugin());
  const reloads: Reload[] = [];
  const dev = await openDevHost(dir, { env, onReload: (reload) => reloads.push(reload) });
  onTestFinished(() => dev.close());
  await dev.reload();
  expect(await dev.call('a', {}, {})).toMatchObject({ text: 'call 1' });
  writeFiles(dir, { 'server.mjs': channelPlugin('calls = 41;')['server.mjs'] });
  await expect.poll(() => dev.call('a', {}, {})).toMatchObject({ text: 'call 42' });
  expect(reloads.filter(({ error }) => error)).toEqual([]);
});

test('a file that the tool makes goes to the chat', async () => {
  await using plugin = await startPlugin(example('subtitles'), { env });
  const { id } = await plugin.host.assets.add(example('subtitles/scenarios/film.srt'));
  const chat = await plugin.chat();
  const first = await chat.send('Convert it', { call: 'convert', input: { asset_id: id } });
  expect(first.result ? first : await chat.send('1')).toMatchObject({ files: ['film.vtt'] });
});
