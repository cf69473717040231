import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'backs up to a file and as a stream, and restores'({ api }) {
    const dir = tempDir({ 'a.txt': 'a' });
    const asset = await api.assets.add(join(dir, 'a.txt'));
    const progress: unknown[] = [];
    const saved = await api.backups.save(join(dir, 'saved.tgz'), { onProgress: (step) => progress.push(step) });
    expect(progress[0]).toMatchObject({ message: expect.stringContaining('Backing up') });
    writeFileSync(join(dir, 'streamed.tgz'), await buffer(await api.backups.read()));

    for (const file of [saved.path, join(dir, 'streamed.tgz')]) {
      await api.assets.remove(asset.id);
      expect(await api.backups.restore(file)).toMatchObject({ assets: 1, needsKey: false });
      expect(await api.assets.list()).toEqual([asset]);
    }
  },
} satisfies Cases;
