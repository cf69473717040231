import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { tempDir } from '../../../../test/support/files.ts';
import { notes } from '../plugins.ts';
import type { Cases } from '../contract-cases.ts';

export default {
  async "imports a client's servers, switches it over, and undoes that"({ api }) {
    const text = '{ "mcpServers": { "docs": { "url": "http://127.0.0.1:1/mcp?key=${DOCS_KEY}" } } }';
    const options = { cwd: tempDir({ '.mcp.json': text }), env: { HOME: tempDir() } };
    expect(await api.imports.plan({ text })).toMatchObject({ servers: [{ status: 'needs-input' }] });
    const answered = { ...options, answers: { DOCS_KEY: 'a-long-secret' } };
    const { servers } = await api.imports.preview(answered);
    await api.plugins.install({ ticket: servers[0]?.preview?.ticket ?? '' }, { start: false });
    expect(await api.imports.switch({ command: 'ours', args: [] }, answered)).toMatchObject([{ names: ['docs'] }]);
    expect(await api.imports.undo({ from: 'claude-code' })).toMatchObject([{ names: ['docs'] }]);
    expect(readFileSync(join(options.cwd, '.mcp.json'), 'utf8')).toBe(text);
  },

  async "makes a client's snippet, with a command or with a token of its own"({ api }) {
    const program = { command: '/bin/node', args: ['cli.mjs'] };
    const server = await api.clients.server({ program, plugins: ['a'], tools: 'search' });
    expect(server.args).toEqual(['cli.mjs', 'mcp', '--plugin=a', '--max-name-length=48', '--tools=search']);
    expect(await api.clients.snippet('cursor', { env: { HOME: '/home/ann' } })).toMatchObject({
      file: join('/home/ann', '.cursor/mcp.json'),
      settings: { mcpServers: { plugyard: { command: 'plugyard' } } },
    });
    const origin = 'http://127.0.0.1:1';
    await expect(api.clients.snippet('claude-desktop', { origin })).rejects.toMatchObject({ code: 'INPUT_INVALID' });
    expect((await api.clients.snippet('zed', { origin })).text).toContain('Bearer ');
    expect(await api.tokens.list()).toMatchObject([{ name: 'zed', showsForms: true }]);
  },

  async 'exports its plugins, and applies them again'({ api }) {
    await api.plugins.install(tempDir(notes()), { start: false });
    const text = JSON.stringify(await api.inventory.export());
    await api.plugins.uninstall('notes', { purge: true });
    const [planned] = await api.inventory.preview(text);
    expect(await api.inventory.apply(text, 'notes', { ticket: planned?.preview?.ticket })).toMatchObject({
      id: 'notes',
    });
  },
} satisfies Cases;
