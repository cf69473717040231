import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deferred } from '@plugyard/core';
import { localApi } from '@plugyard/host-daemon/local';
import { expect, test } from 'vitest';
import { archiveOf } from '../../../packages/host/test/probe-plugins.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { serve } from '../../../test/support/loopback.ts';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { channelPlugin, OWNER_ID, openTerminal, playChannel } from './chats.ts';
import { serveModel } from './model.ts';
import { notes } from './plugins.ts';

const SECRET = 'hunter2-and-more';

const LAMP = {
  'mercury-plugin.json': mercuryManifest({
    id: 'lamp',
    description: 'A lamp. *Permissions*: none',
    engines: { mercury: '>=1.4.0', pluginApi: '^1.3.0' },
    contributes: {
      tools: ['switch', 'solve'].map((name) => ({ name, description: 'For the test.' })),
      commands: [{ name: 'lamp', description: 'Shows the lamp' }],
    },
    permissions: { secrets: ['LAMP_KEY'], askOwner: true, useModels: true },
    settings: {
      version: 1,
      fields: {
        colour: { type: 'enum', label: 'Which colour?', options: ['red', 'blue'], setup: true },
        key: { type: 'secret', label: 'Its key?', secret: 'LAMP_KEY', setup: true },
      },
    },
  }),
  'index.mjs': `export function activate(ctx) {
    const inputSchema = { type: 'object' };
    const image = { mimeType: 'image/png', data: new TextEncoder().encode('picture') };
    ctx.tools.register({ name: 'switch', inputSchema, execute: () => 'switched' });
    ctx.tools.register({ name: 'solve', inputSchema, execute: async () => ({
      model: await ctx.models.lookAt({ prompt: 'Read it', image }),
      owner: await ctx.owner.ask({ title: 'Captcha', prompt: 'Which letters?', media: image }),
    }) });
    ctx.commands.register({ name: 'lamp', run: (_, { reply }) => reply(ctx.settings.get('colour') + ' ' + ctx.secrets.get('LAMP_KEY')?.length) });
  }`,
};

async function openChats(answer: Parameters<typeof serveModel>[0] = (last) => `You said: ${last}`) {
  const model = await serveModel(answer);
  const daemon = await openDaemon({ env: model.env });
  await daemon.install(channelPlugin());
  await expect.poll(async () => (await daemon.api.channels.info('phone')).status.state).toBe('connected');
  return { ...daemon, model, phone: playChannel(daemon.api) };
}

test('the owner installs and sets up a plugin in chat, and the secret reaches neither the model nor the disk', async () => {
  const { phone, api, home, model, logLines } = await openChats();
  await phone.write(`/plugins install ${tempDir(LAMP)}`);
  expect(await phone.reply('Install it?')).toContain('Read the secret LAMP_KEY');
  expect((await api.plugins.list()).map(({ id }) => id)).toEqual(['phone']);
  await phone.write('1');
  await phone.reply('Which colour?');
  await phone.write('2');
  await phone.reply('Its key?');
  await phone.write(SECRET);
  await phone.reply('lamp is set up');
  await phone.write('/lamp');
  await phone.reply(`blue ${SECRET.length}`);

  await phone.write('/plugins lamp');
  await phone.reply('1. Which colour? · blue');
  await phone.write('1');
  await phone.reply('Now: blue');
  await phone.write('red');
  await phone.reply('· red');
  await phone.write('done');
  await phone.write('hello');
  await phone.reply('You said: hello');
  const stored = readdirSync(home)
    .filter((name) => name.startsWith('plugyard.db'))
    .map((name) => readFileSync(join(home, name), 'latin1'));
  expect(JSON.stringify([model.requests, logLines, stored, await phone.sent()]).includes(SECRET)).toBe(false);
});

test('anything but a yes installs nothing, and only the owner manages plugins', async () => {
  const { phone, api } = await openChats();
  await phone.write(`/plugins install ${tempDir(LAMP)}`);
  await phone.reply('Install it?');
  await phone.write('what does it do?');
  await phone.reply('Nothing was changed');
  await api.settings.set('phone', 'members', '+15550100002');
  await phone.write('/plugins disable phone', '15550100002@s.whatsapp.net');
  await phone.reply('Only the owner');
  await phone.write('/plugins install');
  await phone.reply('/plugins install SOURCE');
  expect(await api.plugins.list()).toMatchObject([{ id: 'phone', status: 'running' }]);
});

test('the question about an older version says that it is a downgrade', async () => {
  const { phone, install } = await openChats();
  await install(notes('2.0.0'));
  await phone.write(`/plugins install ${tempDir(notes('1.0.0'))}`);
  expect(await phone.reply('Switch to this version?')).toContain('This is a downgrade from 2.0.0.');
});

test('a yes that is sent ahead of the preview installs nothing', async () => {
  const { phone, api } = await openChats();
  const released = deferred();
  const archive = readFileSync(await archiveOf(LAMP));
  const { url } = await serve((_, response) => void released.promise.then(() => response.end(archive)));
  await phone.write(`/plugins install ${url}/lamp.tgz`);
  await phone.write('yes');
  released.resolve();
  await phone.reply('Install it?');
  await phone.reply('before you saw my question');
  await phone.write('2');
  await phone.reply('Nothing was changed');
  expect(await api.plugins.list()).toHaveLength(1);
});

test('a sentence that follows a queued /plugins setup does not replace the saved secret', async () => {
  const released = deferred();
  const { phone, api, install, model } = await openChats(() => released.promise.then(() => 'Done at last.'));
  await install(
    notes('1.0.0', {
      settings: { fields: { key: { type: 'secret', label: 'Its key?', secret: 'NOTES_KEY', setup: true } } },
    }),
  );
  await api.secrets.set('notes', 'NOTES_KEY', SECRET);
  for (const text of ['take your time', '/plugins setup notes', 'are you there?']) await phone.write(text);
  released.resolve();
  await phone.reply('Its key?');
  await phone.reply('before you saw my question');
  await phone.write('keep');
  await phone.reply('notes is set up');
  // Only a value that is still a secret of the plugin's is masked.
  await api.tools.call('notes__read', { secret: SECRET }, OWNER);
  expect(await api.calls.list({ tool: 'notes__read' })).toMatchObject([{ input: { secret: '[secret]' } }]);
  expect(model.requests).toHaveLength(1);
});

test('a terminal answers only the question that it names', async () => {
  const { api, install } = await openDaemon();
  await install(LAMP);
  const terminal = await openTerminal(api);
  const call = api.tools.call('lamp__switch', {}, { role: 'agent', name: 'editor' });
  await terminal.reply('for `editor`');
  for (const seen of [null, 'an earlier one']) {
    await api.chat.send('1', 'early', seen);
    await terminal.reply('before you saw my question');
  }
  await api.chat.send('2', 'answer', terminal.events.find((event) => event.type === 'question')!.id);
  await call;
  expect(await api.calls.list()).toMatchObject([{ status: 'denied', answeredBy: 'terminal' }]);
});

test("another client's approval comes to the owner's chat, and a chat's own can be answered at the desk", async () => {
  const { phone, api, install } = await openChats((last) =>
    last === 'light' ? { tool: 'lamp__switch' } : `It ${last}.`,
  );
  await install(LAMP);
  const call = api.tools.call('lamp__switch', {}, { role: 'agent', name: 'editor' });
  await phone.reply('for `editor`');
  await phone.write('2');
  expect(await call).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });

  await phone.write('light');
  await phone.reply('Run `lamp__switch`?');
  await api.approvals.answer((await api.approvals.list())[0]!.id, 'once');
  await phone.reply('It switched.');
  expect(await api.calls.list({ tool: 'lamp__switch' })).toMatchObject([
    { caller: `phone:${OWNER_ID}`, answeredBy: 'owner' },
    { caller: 'editor', answeredBy: 'phone' },
  ]);
});

test("a plugin can show the owner's model a picture, and ask the owner wherever they are", async () => {
  const { phone, api, install } = await openChats(() => 'XK42');
  await install(LAMP);
  const terminal = await openTerminal(api);
  const call = api.tools.call('lamp__solve', {}, OWNER);
  await phone.reply('question.png: picture');
  await Promise.all([phone.reply('Which letters?'), terminal.reply('Which letters?')]);
  await terminal.write('AB12');
  expect(await call).toMatchObject({
    data: { model: { text: 'XK42' }, owner: { status: 'answered', answer: 'AB12' } },
  });
  await phone.reply('no longer needs an answer');
  await expect.poll(() => api.assets.list()).toEqual([]);
});

test('with no chat anywhere, a question for the owner is unavailable at once', async () => {
  const { api, install } = await openDaemon();
  await install(LAMP);
  expect(await api.tools.call('lamp__solve', {}, OWNER)).toMatchObject({
    data: { model: null, owner: { status: 'unavailable' } },
  });
});

test('a file that a turn makes reaches the jailed channel under its own name', async () => {
  const { phone, api, install } = await openChats((last) => (last === 'report' ? { tool: 'maker__make' } : 'Here.'));
  await install({
    'mosael.plugin.json': mosaelManifest({
      id: 'maker',
      runtime: { kind: 'process', entry: 'main.mjs' },
      tools: { declare: [{ name: 'make', description: 'Makes a file.', read_only: true }], expose: 'all' },
    }),
    'main.mjs': `import fs from 'node:fs';
      const path = process.env.MOSAEL_PLUGIN_OUTPUT_DIR + '/q1.txt';
      fs.writeFileSync(path, 'figures');
      console.log(JSON.stringify({ ok: true, output: { artifact: { path } } }));`,
  });
  await api.tools.set('maker__make', 'on');
  await phone.write('report');
  await phone.reply('q1.txt: figures');
});

test('a channel is unlinked, paired and tested, and its drops outlive the daemon', async () => {
  const { phone, api, daemon, home, logLines } = await openChats();
  await phone.write('hi', '15550109999@s.whatsapp.net');
  await api.channels.unlink('phone');
  await expect(api.channels.test('phone')).rejects.toMatchObject({ remedy: { action: 'pair', instance: 'phone' } });
  expect(await api.channels.pair('phone')).toEqual({ state: 'pairing', qr: 'a-qr' });

  const terminal = await openTerminal(api);
  await terminal.write('/plugins pair phone +1 555 010 0003');
  await terminal.reply('CODE-15550100003');
  await phone.emit('channel/status', { state: 'connected', account: '15550100003' });
  await terminal.reply('phone is linked as 15550100003');
  await api.channels.test('phone');
  expect(await phone.sent()).toEqual([expect.stringContaining('test message')]);
  await terminal.write('/plugins info phone');
  await terminal.reply('1 dropped: The sender is neither');
  expect(logLines.join()).not.toMatch(/a-qr|CODE-/);

  await daemon.close();
  const { host } = await openHost({ home });
  expect(await localApi(host).channels.list()).toMatchObject([
    { status: { state: 'disconnected' }, drops: [{ reason: 'stranger', count: 1 }] },
  ]);
});

test('a channel that keeps being thrown off is turned off, and the owner hears of it in their next chat', async () => {
  const { phone, api } = await openChats();
  for (let drop = 0; drop < 5; drop++)
    for (const state of ['disconnected', 'connected']) await phone.emit('channel/status', { state });
  await phone.emit('channel/status', { state: 'disconnected' }).catch(() => {});
  await expect
    .poll(() => api.plugins.info('phone'))
    .toMatchObject({ status: 'disabled', detail: expect.stringContaining('lost its connection') });
  await (await openTerminal(api)).reply('plugins enable phone');
});

test('what a missing provider turns off is told once', async () => {
  const { api, install } = await openDaemon();
  await install(channelPlugin('phone', 'whatsapp', { providers: { openai: 'Voice calls' } }));
  const phone = playChannel(api);
  await phone.reply('Voice calls');
  await phone.emit('channel/status', { state: 'connected' });
  await phone.write('hello');
  await phone.reply('No model provider is set up');
  expect(await phone.sent()).toHaveLength(2);
});

test("the terminal streams a reply, shows a desktop channel's activity, and leaving it denies what it was asked", async () => {
  const model = await serveModel((last) =>
    last === 'light' ? { tool: 'lamp__switch' } : 'A reply that comes in several pieces.',
  );
  const { api, install } = await openDaemon({ env: model.env });
  await api.config.set('timeZone', 'Asia/Tokyo');
  await install(LAMP);
  await install(channelPlugin('screen', 'desktop'));
  const terminal = await openTerminal(api);
  await playChannel(api, 'screen').emit('channel/activity', { listening: true });
  await terminal.write('hi');
  await expect.poll(() => terminal.events).toContainEqual({ type: 'handled', id: 'hi' });
  expect(terminal.events.filter(({ type }) => type === 'text').length).toBeGreaterThan(1);
  expect(terminal.events).toContainEqual(
    expect.objectContaining({ instance: 'screen', activity: expect.objectContaining({ listening: true }) }),
  );
  expect(model.requests[0].messages[0].content).toContain('Asia/Tokyo');

  await terminal.write('light');
  await terminal.reply('Run `lamp__switch`?');
  await terminal.leave();
  await expect.poll(() => api.approvals.list()).toEqual([]);
  await expect.poll(() => api.calls.list({ tool: 'lamp__switch', failed: true })).toHaveLength(1);
});

test("an MCP server's instructions and structured content reach the model", async () => {
  const { phone, install, model } = await openChats((last) => (last === 'books?' ? { tool: 'shelf__list' } : last));
  await install({
    'mosael.plugin.json': mosaelManifest({
      id: 'shelf',
      permissions: [],
      runtime: { kind: 'mcp', command: 'node', args: ['server.mjs'] },
      tools: { expose: 'all', overrides: { list: { read_only: true } } },
    }),
    'server.mjs': `import { createInterface } from 'node:readline';
      const serverInfo = { name: 'shelf', version: '1' };
      const results = {
        initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo, instructions: 'Mind the dust.' },
        'tools/list': { tools: [{ name: 'list', inputSchema: { type: 'object' } }] },
        'tools/call': { content: [{ type: 'text', text: '2 books' }], structuredContent: { titles: ['Emma', 'Kim'] } },
      };
      for await (const line of createInterface(process.stdin)) {
        const { id, method } = JSON.parse(line);
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] ?? {} }));
      }`,
  });
  await phone.write('books?');
  expect(await phone.reply('2 books')).toContain('Emma');
  expect(model.requests[0].messages[0].content).toContain('From shelf:\n> Mind the dust.');
});
