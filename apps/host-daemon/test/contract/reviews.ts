import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { hintedPlugin, reader, writer } from '../../../../test/support/hinted-server.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async "accepts a server's hints, and sets tools by pattern"({ api }) {
    await api.plugins.install(tempDir(hintedPlugin([reader(), writer()])));
    const review = await api.reviews.get('demo');
    expect(review).toMatchObject({ isDue: true, tools: [{ state: 'new', readOnly: true }, { asksFirst: true }] });
    expect(await api.reviews.accept('demo', review.stamp)).toMatchObject({ isDue: false });
    expect(await api.tools.setMatching('demo__w*', 'off')).toMatchObject([{ name: 'demo__write', switchedOn: false }]);
  },
} satisfies Cases;
