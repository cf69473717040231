import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ServerDescription } from '@plugyard/host';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost, TEST_ENV } from '../../../test/support/host.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { localServer } from '../../../test/support/servers.ts';

const KEY = 'q7Zt2mK9xW4vB8nR5cL1pD6s';
type Given = Omit<ServerDescription, 'id'>;

test('a value that looks like a key is taken out of what is stored, and no other', async () => {
  const { host } = await openHost();
  const tenant = '3f2b8c1e-5a4d-4e6f-9b7a-1c2d3e4f5a6b';
  const cases: [given: Given, stored: Given][] = [
    [
      {
        command: 'srv',
        args: ['--tenant', tenant],
        env: { A_KEY: '1234', DB_PASSWORD: 'yes', HOOK: `https://example.com/${KEY}` },
      },
      { args: ['--tenant', tenant], env: { A_KEY: '${A_KEY}', DB_PASSWORD: '${DB_PASSWORD}', HOOK: '${HOOK}' } },
    ],
    [
      { command: 'srv', env: { API_KEY: 'abc', MAX_TOKENS: '4096', AUTH_MODE: 'pat', KEY_FILE: '/x/key', OTHER: KEY } },
      { env: { API_KEY: '${API_KEY}', MAX_TOKENS: '4096', AUTH_MODE: 'pat', KEY_FILE: '/x/key', OTHER: '${OTHER}' } },
    ],
    [
      { command: 'srv', env: { DB: `mysql://me:${KEY}@db/x`, HEADERS: `{"Authorization": "Bearer ${KEY}"}` } },
      { env: { DB: '${DB}', HEADERS: '${HEADERS}' } },
    ],
    [
      { command: 'srv', args: ['--api-key', 'abc', `--token=${KEY}`, '--port', '80', `postgresql://me:${KEY}@db/x`] },
      {
        args: [
          '--api-key',
          '${ARG_API_KEY}',
          '--token=${ARG_TOKEN}',
          '--port',
          '80',
          'postgresql://me:${ARG_PASSWORD}@db/x',
        ],
      },
    ],
    [
      {
        command: 'srv',
        args: ['--authentication', 'azcli', '--no-auth', 'stdio', '--auth', 'oauth', 'mcp-server-2024-11'],
      },
      { args: ['--authentication', 'azcli', '--no-auth', 'stdio', '--auth', 'oauth', 'mcp-server-2024-11'] },
    ],
    [
      { url: `https://me:${KEY}@example.com/s/${KEY}/mcp?apiKey=abc&profile=work`, headers: { 'X-Team': 'red' } },
      {
        url: 'https://example.com/s/${URL_KEY}/mcp?apiKey=${API_KEY}&profile=work',
        headers: { Authorization: 'Basic ${AUTHORIZATION}', 'X-Team': 'red' },
      },
    ],
    [
      {
        command: 'npx',
        args: ['-y', 'mcp-remote@latest', 'https://example.com/sse', '--header', 'Authorization:${A}'],
        env: { A: `Bearer ${KEY}` },
      },
      { url: 'https://example.com/sse', headers: { Authorization: 'Bearer ${AUTHORIZATION}' } },
    ],
    [
      { command: `env TOKEN=${KEY} srv 'two words'` },
      { command: 'srv', args: ['two words'], env: { TOKEN: '${TOKEN}' } },
    ],
  ];
  for (const [given, stored] of cases) {
    const preview = await host.plugins.previewAdd({ id: 'srv', ...given });
    expect(preview.origin.server).toMatchObject(stored);
    expect(JSON.stringify(preview)).not.toContain(KEY);
    expect((await host.plugins.previewAdd(preview.origin.server!)).digest).toBe(preview.digest);
  }
});

test('the preview offers the paths and addresses in the arguments and variables', async () => {
  const cwd = tempDir({
    'work/a': '',
    'docs/a': '',
    'creds.json': '{}',
    'app/package.json': '{}',
    'app/build/main.js': '',
  });
  const { host, home } = await openHost({ env: { ...TEST_ENV, HOME: cwd } });
  const server = {
    id: 'srv',
    command: 'node',
    args: [
      'app/build/main.js',
      '~/work',
      '--docs=./docs',
      dirname(home),
      '/api',
      './missing',
      'postgresql://me:pw@127.0.0.1/x',
      'work',
    ],
    env: {
      CREDENTIALS_FILE: './creds.json',
      API_URL: 'https://example.com/v1',
      PGHOST: 'db.example',
      PGPORT: '5433',
      HOST: '0.0.0.0',
    },
  };
  const { access, origin } = await host.plugins.previewAdd(server, { cwd, read: [join(cwd, 'docs')] });
  expect(access?.grants.map(({ kind, target }) => `${kind} ${target.replace(cwd, '')}`).sort()).toEqual([
    'host 127.0.0.1:5432',
    'host db.example:5433',
    'host example.com:443',
    'read /app',
    'read /creds.json',
    'read /docs',
    'write /work',
  ]);
  expect(access?.notOffered).toEqual([
    expect.stringContaining("overlaps Plugyard's home"),
    expect.stringContaining('missing does not exist'),
  ]);
  expect(origin.server?.args?.at(-1)).toBe('work');
  expect((await host.plugins.previewAdd(server, { cwd, offers: false })).access?.grants).toEqual([]);
});

test('a server that cannot be added is refused with the reason', async () => {
  const { host } = await openHost();
  const cases: [ServerDescription, RegExp][] = [
    [{ id: 'a b', command: 'srv' }, /cannot be an id/],
    [{ id: 'srv' }, /either a "command" or a "url"/],
    [{ id: 'srv', url: 'ftp://example.com' }, /not an http or https address/],
    [{ id: 'srv', command: 'srv', env: { 'A B': 'c' } }, /cannot name a variable/],
    [{ id: 'srv', command: 'uvx', args: ['--index', 'http://me:pw@127.0.0.1:1/', 'srv'] }, /holds a login/],
    [{ id: 'srv', command: 'docker', args: ['run', '-i', 'image'] }, /outside the jail/],
  ];
  for (const [server, reason] of cases) await expect(host.plugins.add(server)).rejects.toThrow(reason);
});

test.skipIf(await lacksJail())('its keys are sealed, and its variables and arguments are settings', async () => {
  const { host, home, call } = await openHost();
  const server = { ...localServer('srv', '--token', KEY, "it's"), env: { API_KEY: `${KEY}2`, MODE: 'a' } };
  const run = async (code: string) => JSON.parse(((await call('srv__run', { code })) as { text: string }).text);
  const seen = () =>
    run(`[process.env.MODE, process.env.API_KEY.length, ...process.argv.slice(2).map((arg) => arg.slice(0, 5))]`);
  await host.plugins.add(server);
  expect(await seen()).toEqual(['a', 25, '--tok', 'q7Zt2', "it's"]);

  await host.settings.set('srv', 'MODE', 'b');
  await host.settings.set('srv', 'API_KEY', 'another-key');
  await host.settings.set('srv', 'args', `${server.args[0]} "a b" \${ARG_TOKEN}`);
  expect(await seen()).toEqual(['b', 11, 'a b', 'q7Zt2']);
  await host.plugins.add({ ...server, env: { ...server.env, MODE: 'c' } });
  expect(await seen()).toEqual(['c', 25, '--tok', 'q7Zt2', "it's"]);

  await host.close();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes(KEY))).toEqual([]);
});
