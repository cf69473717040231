import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { wholeServer } from '../../../../test/support/whole-server.ts';
import { notes } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'issues a token once, and lists it without its secret'({ api }) {
    const { token, ...issued } = await api.tokens.create('editor', { readOnly: true });
    expect(await api.tokens.list()).toEqual([issued]);
    expect(JSON.stringify(issued)).not.toContain(token);
    await expect(api.tokens.create('editor', { plugins: ['nothing'] })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await api.tokens.revoke('editor');
    expect(await api.tokens.list()).toEqual([]);
  },

  async 'lists no question while no call waits'({ api }) {
    expect(await api.questions.list()).toEqual([]);
    await expect(api.questions.answer('none', { action: 'accept' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  },

  async "answers a server's form"({ api }) {
    await api.plugins.install(tempDir(wholeServer()));
    const params = { message: 'Go on?', requestedSchema: { type: 'object', properties: {} } };
    const asker = () => new Promise<never>(() => {});
    const calling = api.tools.call('whole__ask', { method: 'elicitation/create', params }, { role: 'owner', asker });
    await expect.poll(() => api.questions.list()).toHaveLength(1);
    await api.questions.answer((await api.questions.list())[0]?.id ?? '', { action: 'decline' });
    expect(await calling).toMatchObject({ data: { result: { action: 'decline' } } });
  },

  async 'queues approvals and links to the page, in a daemon alone'({ api, isDaemon }) {
    expect(await api.approvals.list()).toEqual([]);
    if (!isDaemon) {
      await expect(api.approvals.answer('none', 'once')).rejects.toMatchObject({ code: 'NOT_FOUND' });
      await expect(api.tokens.link()).rejects.toMatchObject({ code: 'DAEMON_UNAVAILABLE' });
      return;
    }
    expect(await api.tokens.link()).toEqual({ url: expect.stringContaining('#signin=') });
    await api.plugins.install(tempDir(notes()));
    const writing = api.tools.call('notes__write', { text: 'a' });
    await expect.poll(() => api.approvals.list()).toHaveLength(1);
    const [approval] = await api.approvals.list();
    expect(await api.approvals.answer(approval?.id ?? '', 'once', 'Ada')).toEqual(approval);
    expect(await writing).toMatchObject({ ok: true });
  },
} satisfies Cases;
