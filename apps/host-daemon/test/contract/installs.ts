import { execFileSync } from 'node:child_process';
import { join, relative } from 'node:path';
import { Readable } from 'node:stream';
import { expect } from 'vitest';
import { tempDir, writeFiles } from '../../../../test/support/files.ts';
import { notes, SHOUT } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'previews an update, an upload and a scanned folder'({ api }) {
    const dir = tempDir(notes());
    await api.plugins.install(dir, { start: false });
    writeFiles(dir, notes('1.1.0'));
    const update = await api.plugins.previewUpdate('notes');
    expect(update).toMatchObject({ replaces: { version: '1.0.0' } });
    expect(await api.plugins.discard(update?.ticket ?? '')).toBeUndefined();
    await expect(api.plugins.install({ ticket: update?.ticket ?? '' })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(api.plugins.previewRollback('notes')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect(await api.browse.updates()).toEqual([{ plugin: 'notes', version: '1.1.0' }]);
    await api.plugins.update('notes');
    expect(await api.browse.updates()).toEqual([]);
    expect(await api.plugins.previewRollback('notes')).toEqual({ version: '1.0.0', changes: [], settings: [] });

    const archive = Readable.from([execFileSync('tar', ['cz', '-C', dir, '.'])]);
    expect(await api.plugins.previewUpload(archive, { name: 'notes.tgz' })).toMatchObject({
      origin: { kind: 'upload', ref: 'notes.tgz' },
    });

    writeFiles(join((await api.plugins.scan()).folder, 'shout'), SHOUT);
    expect(await api.plugins.scan()).toMatchObject({ found: [{ status: 'awaiting-consent' }] });
    expect(await api.plugins.previewScanned('shout')).toMatchObject({ plugin: { id: 'shout' } });
  },

  async 'adds a server by its address, with its key sealed'({ api }) {
    const server = { id: 'docs', url: 'http://127.0.0.1:1/mcp', headers: { Authorization: 'Bearer made-up-token' } };
    const { ticket, origin } = await api.plugins.previewAdd(server);
    expect(origin.server?.headers).toEqual({ Authorization: 'Bearer ${AUTHORIZATION}' });
    await api.plugins.discard(ticket);
    expect(await api.plugins.add(server, { start: false })).toMatchObject({ id: 'docs', status: 'ready' });
    expect(await api.plugins.lock('docs')).toBeNull();
    await api.plugins.uninstall('docs', { purge: true });
  },

  async 'searches a catalog that is given by a relative path'({ api }) {
    const entry = {
      id: 'notes',
      name: 'Notes',
      version: '2.0.0',
      description: 'Keeps notes.',
      artifact: { url: 'https://example.com/notes.tgz', sha256: '0'.repeat(64) },
    };
    const catalog = join(tempDir({ 'catalog.json': { schemaVersion: 1, plugins: [entry] } }), 'catalog.json');
    expect(await api.sources.add(relative('.', catalog), { name: 'ours' })).toMatchObject({ plugins: 1, skipped: [] });
    expect(await api.sources.list()).toMatchObject([{ name: 'ours' }]);
    expect(await api.plugins.search('notes')).toMatchObject({ found: [{ id: 'notes', source: 'ours' }] });
    expect(await api.browse.market({ source: 'ours' })).toMatchObject({ items: [{ id: 'notes' }], more: false });
    expect(await api.sources.remove('ours')).toMatchObject({ name: 'ours' });
  },
} satisfies Cases;
