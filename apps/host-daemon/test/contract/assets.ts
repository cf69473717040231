import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { OWNER } from '../../../../test/support/host.ts';
import { SHOUT } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'moves files, with progress, and runs workflows'({ api }) {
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
  },

  async 'adds a file by a relative path, credits an upload, and removes both'({ api }) {
    const added = await api.assets.add(relative('.', join(tempDir({ 'a.txt': 'a' }), 'a.txt')), { name: 'b.txt' });
    expect(await api.assets.get(added.id)).toEqual({ ...added, name: 'b.txt' });
    const uploaded = await api.assets.addBytes(Readable.from([Buffer.from('c')]), { name: 'c.txt', createdBy: 'ada' });
    expect(await api.assets.list({ createdBy: 'ada' })).toEqual([uploaded]);
    for (const { id } of [added, uploaded]) await api.assets.remove(id);
    expect(await api.assets.list()).toEqual([]);
  },
} satisfies Cases;
