import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { OWNER } from '../../../../test/support/host.ts';
import { wholeServer } from '../../../../test/support/whole-server.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async "serves a server's prompts and resources, and limits the time of one tool"({ api }) {
    await api.plugins.install(tempDir(wholeServer()));
    expect(await api.content.list()).toMatchObject([
      { instance: 'whole', prompts: [{ name: 'greet' }], resources: [{ uri: 'note://today' }] },
    ]);
    expect(await api.content.getPrompt('whole', 'greet', { who: 'Ada' })).toMatchObject({
      messages: [{ content: { text: 'Greet Ada with none' } }],
    });
    expect(await api.content.readResource('whole', 'note://today')).toMatchObject({
      contents: [{ text: 'whole: none' }],
    });
    const typed = { ref: { type: 'ref/prompt', name: 'greet' }, argument: { name: 'who', value: 'A' } } as const;
    expect(await api.content.complete('whole', typed)).toEqual({ values: ['greet', 'A'] });
    await expect(
      api.content.readResource('whole', 'note://today', { role: 'agent', instances: [] }),
    ).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });

    expect(await api.tools.setTimeout('whole__hold', 1)).toMatchObject({ timeoutSeconds: 1 });
    expect(await api.tools.call('whole__hold', {}, OWNER)).toMatchObject({
      error: { code: 'TIMED_OUT', message: expect.stringContaining('in 1 s'), remedy: { action: 'set-timeout' } },
    });
    expect(await api.tools.setTimeout('whole__hold')).not.toHaveProperty('timeoutSeconds');
  },
} satisfies Cases;
