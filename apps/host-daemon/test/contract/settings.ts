import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { lacks } from '../../../../test/support/programs.ts';
import { notes } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async 'applies settings and secrets at once, for each instance apart'({ api }) {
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
  },

  async 'lists settings and notices, and changes the global ones'({ api }) {
    await api.plugins.install(tempDir(notes()), { start: false });
    expect(await api.settings.list('notes')).toContainEqual(expect.objectContaining({ key: 'title', value: 'Notes' }));
    expect(await api.settings.takeNotices('notes')).toMatchObject([{ kind: 'secret', name: 'NOTES_KEY' }]);
    const changed = await api.config.set('timeZone', 'Europe/Oslo');
    expect(changed).toContainEqual(expect.objectContaining({ key: 'timeZone', value: 'Europe/Oslo' }));
    expect(await api.config.list()).toEqual(changed);
  },

  async 'binds a key to its hosts, and unbinds it'({ api }) {
    await api.plugins.install(tempDir(notes()), { start: false });
    const binding = api.secrets.bind('notes', 'NOTES_KEY', ['API.example.com:443']);
    if (lacks('bwrap')) await expect(binding).rejects.toMatchObject({ code: 'SANDBOX_UNAVAILABLE' });
    else expect(await binding).toMatchObject({ boundTo: ['api.example.com'], unreachable: ['api.example.com'] });
    expect(await api.secrets.unbind('notes', 'NOTES_KEY')).toEqual({ name: 'NOTES_KEY', isSet: false });
  },

  async 'manages secrets, providers and the key'({ api }) {
    await api.plugins.install(tempDir(notes()), { start: false });
    expect(await api.secrets.keyStatus()).toEqual({ state: 'none' });
    expect(await api.providers.set('openai', { apiKey: 'a-provider-key' })).toMatchObject({ source: 'saved' });
    expect(await api.providers.list()).toMatchObject([{ id: 'openai', source: 'saved' }, { source: 'none' }]);
    expect(await api.providers.remove('openai')).toMatchObject({ source: 'none' });
    await api.secrets.set('notes', 'NOTES_KEY', 'a-secret-value');
    expect(await api.secrets.setMasked('notes', 'NOTES_KEY', false)).toMatchObject({ masked: false });
    await api.secrets.remove('notes', 'NOTES_KEY');
    expect(await api.secrets.list('notes')).toMatchObject([{ source: 'none' }]);
    expect(await api.secrets.moveKey('file')).toMatchObject({ state: 'ready', place: 'file' });
  },
} satisfies Cases;
