import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { notes } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'shows what a page needs'({ api }) {
    await api.plugins.install(tempDir({ ...notes(), 'README.md': '# Notes', 'a.png': 'picture' }));
    await api.tools.call('notes__read');
    expect(await api.browse.installed({ only: 'on' })).toMatchObject({ items: [{ id: 'notes' }], counts: { on: 1 } });
    expect(await api.browse.plugin('notes', { locale: 'en' })).toMatchObject({ id: 'notes' });
    expect(await api.browse.readme('notes')).toMatchObject({ text: '# Notes' });
    expect(await api.browse.picture('notes', 'a.png')).toEqual({ mimeType: 'image/png', data: btoa('picture') });
    expect(await api.browse.tools({ limit: 1 })).toMatchObject({ items: [{ instance: 'notes' }], more: true });
    expect(await api.browse.updates()).toEqual([]);
    expect(await api.browse.activity({ instance: 'notes' })).toMatchObject({ calls: 1, failed: 0 });
    expect(await api.browse.callers()).toEqual(['agent']);
  },
} satisfies Cases;
