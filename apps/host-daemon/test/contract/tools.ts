import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExactNumber } from '@plugyard/core';
import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { OWNER } from '../../../../test/support/host.ts';
import { notes, SHOUT } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'keeps to the caller: plan mode, switches and the log'({ api }) {
    await api.plugins.install(tempDir(notes()));
    await api.tools.set('notes__wait', 'off');
    expect((await api.tools.list({ role: 'agent', readOnly: true })).map(({ name }) => name)).toEqual(['notes__read']);
    expect(await api.tools.search('writing notes', { limit: 1 })).toMatchObject([{ name: 'notes__write' }]);
    expect(await api.tools.search('notes', {}, { role: 'agent', readOnly: true })).toMatchObject([
      { name: 'notes__read' },
    ]);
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
  },

  async 'cancels a call down to the plugin'({ api, home }) {
    await api.plugins.install(tempDir(notes()));
    const cancel = new AbortController();
    const calling = api.tools.call('notes__wait', {}, { ...OWNER, signal: cancel.signal });
    await expect.poll(() => existsSync(join(home, 'data/notes/waiting'))).toBe(true);
    cancel.abort();
    expect(await calling).toMatchObject({ error: { code: 'CANCELLED' } });
    await expect.poll(async () => (await api.calls.list())[0]?.error?.code).toBe('CANCELLED');
  },

  async 'lets a call in flight finish on the version that it began on'({ api, home }) {
    await api.plugins.install(tempDir(notes()));
    const calling = api.tools.call('notes__wait');
    await expect.poll(() => existsSync(join(home, 'data/notes/waiting'))).toBe(true);
    await api.plugins.install(tempDir(notes('2.0.0')));
    expect(await api.tools.call('notes__read')).toMatchObject({ data: { version: '2.0.0' } });
    writeFileSync(join(home, 'data/notes/go'), '');
    expect(await calling).toMatchObject({ data: { version: '1.0.0' } });
  },

  async 'describes tools and commands'({ api }) {
    await api.plugins.install(tempDir(notes()));
    expect(await api.tools.get('notes__write')).toMatchObject({ switchedOn: true, asksFirst: true });
    expect(await api.tools.overview('notes')).toHaveLength(3);
    expect(await api.commands.list()).toMatchObject([{ name: 'notes', instance: 'notes' }]);
  },

  async "asks the caller's own approver"({ api }) {
    await api.plugins.install(tempDir(notes()));
    const asked: unknown[] = [];
    const write = (answer: () => any) =>
      api.tools.call(
        'notes__write',
        { text: 'a' },
        { role: 'agent', approver: { ask: async (request) => (asked.push(request), answer()) } },
      );
    expect(await write(() => ({ decision: 'once', by: 'Ada' }))).toMatchObject({ ok: true });
    expect(asked).toMatchObject([{ tool: { name: 'notes__write', effects: 'external' }, input: { text: 'a' } }]);
    expect(await write(() => 'deny')).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
    expect(await write(() => Promise.reject(new Error('Broken.')))).toMatchObject({
      error: { code: 'APPROVAL_DENIED' },
    });
    expect((await api.calls.list()).slice(1)).toMatchObject([{ answeredBy: 'approver' }, { answeredBy: 'Ada' }]);
  },

  async 'keeps long numbers exact for a caller that asks for it'({ api }) {
    const main = `console.log('{"ok": true, "output": {"id": 12345678901234567890}}')`;
    await api.plugins.install(tempDir({ ...SHOUT, 'main.mjs': main }));
    expect(await api.tools.call('shout__file', {}, OWNER)).toMatchObject({ data: { id: '12345678901234567890' } });
    expect(await api.tools.call('shout__file', {}, { ...OWNER, exactNumbers: true })).toMatchObject({
      data: { id: expect.any(ExactNumber) },
    });
  },
} satisfies Cases;
