import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Api } from '@plugyard/host-daemon/client';
import { localApi } from '@plugyard/host-daemon/local';
import { describe, expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { notes, SHOUT } from './plugins.ts';

const WAYS: Record<string, () => Promise<{ api: Api; home: string }>> = {
  'a host in the same process': async () => {
    const { host, home } = await openHost();
    return { api: localApi(host), home };
  },
  'a daemon': () => openDaemon(),
};

describe.each(Object.entries(WAYS))('the API of %s', (_, open) => {
  test('takes a plugin through its whole life', async () => {
    const { api } = await open();
    const dir = tempDir(notes());
    const preview = await api.plugins.preview(relative('.', dir));
    expect(preview).toMatchObject({
      plugin: { id: 'notes' },
      origin: { ref: dir },
      permissions: [{ key: 'secret:NOTES_KEY' }],
    });
    expect(await api.plugins.install(preview)).toMatchObject({ id: 'notes', status: 'running' });
    expect(await api.plugins.update('notes')).toBeNull();

    writeFiles(dir, notes('1.1.0'));
    expect(await api.plugins.update('notes')).toMatchObject({ version: '1.1.0' });
    expect(await api.tools.call('notes__read')).toMatchObject({ data: { version: '1.1.0' } });
    expect(await api.plugins.rollback('notes')).toMatchObject({ version: '1.0.0' });
    expect(await api.plugins.info('notes')).toMatchObject({ previousVersion: '1.1.0' });

    await api.plugins.disable('notes');
    expect(await api.tools.call('notes__read')).toMatchObject({ error: { code: 'PLUGIN_DISABLED' } });
    expect(await api.plugins.enable('notes')).toMatchObject({ status: 'running' });
    expect(await api.plugins.grant('notes', { hosts: ['nas.local:5005'] })).toEqual([
      { kind: 'host', target: 'nas.local:5005' },
    ]);
    expect(await api.plugins.revoke('notes', { hosts: ['nas.local:5005'] })).toEqual([]);
    expect(await api.plugins.uninstall('notes', { purge: true })).toEqual({ id: 'notes', purged: true });
    expect(await api.plugins.list()).toEqual([]);
  });

  test('rejects with the same coded errors', async () => {
    const { api } = await open();
    await expect(api.plugins.info('nothing')).rejects.toMatchObject({
      name: 'PlugyardError',
      code: 'NOT_FOUND',
      hint: expect.any(String),
    });
    const broken = tempDir({ 'mercury-plugin.json': '{\n"id": 7}' });
    for (const options of [{}, { onProgress: () => {} }]) {
      await expect(api.plugins.preview(broken, options)).rejects.toMatchObject({
        code: 'MANIFEST_INVALID',
        issues: expect.arrayContaining([expect.objectContaining({ field: 'id', line: 2 })]),
      });
    }
    expect(await api.tools.call('nothing__here')).toMatchObject({ ok: false, error: { code: 'NOT_FOUND' } });
  });

  test('applies settings and secrets at once, for each instance apart', async () => {
    const { api } = await open();
    await api.plugins.install(tempDir(notes()));
    await api.instances.add('notes', 'work');
    const { state } = await api.settings.begin('notes@work', 'setup');
    expect(await api.settings.advance('notes@work', state, { type: 'value', value: 'Work' })).toMatchObject({
      view: { type: 'done' },
    });
    await api.settings.set('notes', 'title', 'Home');
    await api.secrets.set('notes', 'NOTES_KEY', 'a-secret-value');

    expect(await api.tools.call('notes__read')).toMatchObject({ data: { title: 'Home' } });
    expect(await api.tools.call('notes_work__read')).toMatchObject({ data: { title: 'Work' } });
    expect(await api.secrets.list()).toMatchObject([{ source: 'saved' }, { source: 'none' }]);
    await expect
      .poll(async () => (await api.plugins.logs('notes')).at(-1)?.message)
      .toBe('Started with the key [secret]');
  });

  test('keeps to the caller: plan mode, switches and the log', async () => {
    const { api } = await open();
    await api.plugins.install(tempDir(notes()));
    await api.tools.set('notes__wait', 'off');
    expect((await api.tools.list({ role: 'agent', readOnly: true })).map(({ name }) => name)).toEqual(['notes__read']);
    expect(await api.tools.call('notes__write', { text: 'a' }, { role: 'agent', readOnly: true })).toMatchObject({
      error: { code: 'NOT_ALLOWED' },
    });
    expect(await api.tools.call('notes__write', { text: 'b' }, { role: 'owner', name: 'cli' })).toMatchObject({
      ok: true,
    });
    expect(await api.calls.list({ limit: 1 })).toMatchObject([
      { tool: 'notes__write', caller: 'cli', input: { text: 'b' } },
    ]);

    const replies: string[] = [];
    expect(await api.commands.run('notes', 'hello', { onReply: (reply) => replies.push(reply) })).toEqual({
      ok: true,
      replies: ['hello', 'b'],
    });
    expect(replies).toEqual(['hello', 'b']);
  });

  test('cancels a call down to the plugin', async () => {
    const { api, home } = await open();
    await api.plugins.install(tempDir(notes()));
    const cancel = new AbortController();
    const calling = api.tools.call('notes__wait', {}, { ...OWNER, signal: cancel.signal });
    await expect.poll(() => existsSync(join(home, 'data/notes/waiting'))).toBe(true);
    cancel.abort();
    expect(await calling).toMatchObject({ error: { code: 'CANCELLED' } });
    await expect.poll(async () => (await api.calls.list())[0]?.error?.code).toBe('CANCELLED');
  });

  test('lets a call in flight finish on the version that it began on', async () => {
    const { api, home } = await open();
    await api.plugins.install(tempDir(notes()));
    const calling = api.tools.call('notes__wait');
    await expect.poll(() => existsSync(join(home, 'data/notes/waiting'))).toBe(true);
    await api.plugins.install(tempDir(notes('2.0.0')));
    expect(await api.tools.call('notes__read')).toMatchObject({ data: { version: '2.0.0' } });
    writeFileSync(join(home, 'data/notes/go'), '');
    expect(await calling).toMatchObject({ data: { version: '1.0.0' } });
  });

  test('moves files, with progress, and runs workflows', async () => {
    const { api } = await open();
    await api.plugins.install(tempDir(SHOUT));
    const asset = await api.assets.addBytes(Readable.from([Buffer.from('quiet words')]), { name: '说明 #1.txt' });
    expect(asset).toMatchObject({ name: '说明 #1.txt', mimeType: 'text/plain', size: 11 });
    expect(await text(await api.assets.read(asset.id, { start: 6, end: 9 }))).toBe('word');

    const progress: unknown[] = [];
    const result = await api.tools.call(
      'shout__file',
      { asset_id: asset.id },
      { ...OWNER, onProgress: (step) => progress.push(step) },
    );
    expect(progress).toEqual([{ fraction: 0.5, message: 'Halfway' }]);
    const { path } = await api.assets.export((result.ok && result.assets?.[0]?.id) || '', tempDir());
    expect(readFileSync(path, 'utf8')).toBe('QUIET WORDS');

    const events: string[] = [];
    const source = {
      file: 'loud.yaml',
      text: 'inputs: { id: null }\nnodes:\n  loud: { tool: shout__file, input: { asset_id: "{{inputs.id}}" } }',
    };
    const run = await api.workflows.run(source, { inputs: { id: asset.id }, onEvent: ({ type }) => events.push(type) });
    expect(run.status).toBe('succeeded');
    expect(events).toEqual(['start', 'node', 'progress', 'node']);
    expect(await api.workflows.runs()).toMatchObject([{ id: run.id, finished: 1 }]);
  });

  test('issues a token once, and lists it without its secret', async () => {
    const { api } = await open();
    const { token, ...issued } = await api.tokens.create('editor', { readOnly: true });
    expect(await api.tokens.list()).toEqual([issued]);
    expect(JSON.stringify(issued)).not.toContain(token);
    await expect(api.tokens.create('editor', { plugins: ['nothing'] })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await api.tokens.revoke('editor');
    expect(await api.tokens.list()).toEqual([]);
  });
});
