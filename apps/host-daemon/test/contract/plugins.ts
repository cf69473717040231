import { relative } from 'node:path';
import { expect } from 'vitest';
import { tempDir, writeFiles } from '../../../../test/support/files.ts';
import { notes, SHOUT } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'takes a plugin through its whole life'({ api }) {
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
    expect(await api.plugins.grant('notes', { hosts: ['nas.example:5005'] })).toEqual([
      { kind: 'host', target: 'nas.example:5005' },
    ]);
    expect(await api.plugins.revoke('notes', { hosts: ['nas.example:5005'] })).toEqual([]);
    expect(await api.plugins.uninstall('notes', { purge: true })).toEqual({ id: 'notes', purged: true });
    expect(await api.plugins.list()).toEqual([]);
  },

  async 'rejects with the same coded errors'({ api }) {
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
  },

  async 'turns a plugin off with a reason, places it, and removes an instance'({ api }) {
    await api.plugins.install(tempDir(SHOUT));
    expect(await api.plugins.disable('shout', { reason: 'Too loud.' })).toMatchObject({
      detail: expect.stringContaining('Too loud.'),
    });
    expect(await api.plugins.setRemote('shout', true)).toMatchObject({ remote: { onWorkers: false } });
    expect(await api.plugins.setLimit('shout', 'idleMinutes', 3)).toContainEqual(
      expect.objectContaining({ key: 'idleMinutes', value: 3, source: 'instance' }),
    );
    await api.instances.add('shout', 'two');
    expect(await api.instances.remove('shout@two')).toMatchObject({ id: 'shout@two' });
    expect(await api.instances.list('shout')).toMatchObject([{ id: 'shout' }]);
  },
} satisfies Cases;
