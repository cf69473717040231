import { join } from 'node:path';
import { describeFile, findConfigFiles, loadDocument, parseDocument, readEntries } from '@plugyard/client-configs';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

function read(config, { file = 'mcp.json', ...options } = {}) {
  const document = parseDocument(typeof config === 'string' ? config : JSON.stringify(config), file);
  return readEntries(document, { project: '/srv/app', env: { HOME: '/home/ann', TOKEN: 't0k' }, ...options });
}
const one = (entry, options = {}) => read({ mcpServers: { it: entry } }, options)[0];

const LOCAL = { command: 'npx', args: ['-y', 'maps'], env: { PORT: '80' } };
const REMOTE = { url: 'https://maps.example/mcp', headers: { Authorization: 'Bearer t0k' } };
const local = { command: 'npx', args: ['-y', 'maps'], env: { PORT: 80 } };

test.for([
  ['claude-code', { mcpServers: { it: local } }, LOCAL],
  ['claude-code', { it: local }, LOCAL],
  ['claude-code', { projects: { '/srv/app': { mcpServers: { it: local } }, '/other': { mcpServers: {} } } }, LOCAL],
  [
    'claude-code',
    { mcpServers: { it: { serverUrl: REMOTE.url, headers: { Authorization: 'Bearer ${env:TOKEN}' } } } },
    REMOTE,
  ],
  ['vscode', { servers: { it: local } }, LOCAL],
  ['vscode', { mcp: { servers: { it: local } } }, LOCAL],
  ['zed', { context_servers: { it: { command: { path: 'npx', args: local.args, env: local.env } } } }, LOCAL],
  ['opencode', { mcp: { it: { type: 'local', command: ['npx', '-y', 'maps'], environment: local.env } } }, LOCAL],
  ['opencode', { mcp: { it: { url: REMOTE.url, headers: { Authorization: 'Bearer {env:TOKEN}' } } } }, REMOTE],
  [
    'codex',
    '[mcp_servers.it]\ncommand = "npx"\nargs = ["-y", "maps"]\nenv = { PORT = 80 }\nenv_vars = ["UNSET"]',
    LOCAL,
  ],
  ['codex', `[mcp_servers.it]\nurl = "${REMOTE.url}"\nbearer_token_env_var = "TOKEN"`, REMOTE],
])("%s's way of writing a server is read: %j", ([client, config, server]) => {
  expect(read(config)).toEqual([
    {
      name: 'it',
      path: expect.any(Array),
      client,
      project: '/srv/app',
      server,
      missing: [],
      taken: expect.any(Array),
    },
  ]);
});

test('only Gemini CLI expands a bare $NAME, and its options are no servers', () => {
  const config = {
    mcp: { excluded: ['off'] },
    mcpServers: { it: { httpUrl: 'https://a.example/$TOKEN' }, off: local },
  };
  expect(read(config, { file: 'settings.json' })).toMatchObject([
    { server: { url: 'https://a.example/t0k' }, taken: ['$TOKEN'] },
    { skipped: 'It is turned off in the client.' },
  ]);
  expect(one({ command: 'a', env: { PASSWORD: 'pa$TOKEN' } }).server.env).toEqual({ PASSWORD: 'pa$TOKEN' });
});

test("variables come from the project, the user's files and the entry itself", () => {
  const project = tempDir({ '.env': '\uFEFFA=1\r\nB="two"\r\n', key: 'k\n' });
  const args = ['${workspaceFolder}${/}x', '${userHome}', '${NO:-so}', 'Auth:${B}', '{file:key}'];
  expect(
    one({ command: 'a', args, envFile: '.env', env: { A: '3', GONE: '${NO:-}' }, cwd: '~/x' }, { project }),
  ).toMatchObject({
    server: {
      args: [`${project}/x`, '/home/ann', 'so', 'Auth:two', 'k'],
      env: { A: '3', B: 'two' },
      cwd: '/home/ann/x',
    },
    taken: [join(project, '.env'), join(project, 'key')],
  });
});

test('what is missing is asked for, and an empty answer leaves a variable out', () => {
  const config = {
    inputs: [{ id: 'team', description: 'Your team' }],
    servers: {
      it: {
        command: 'a',
        args: ['--ref=YOUR_REF', '/Users/YOUR_NAME/work', '${input:team}'],
        env: { API_KEY: '<your key>', OTHER: 'OTHER_KEY_HERE', TOKEN: '${UNSET_TOKEN}' },
      },
    },
  };
  const { missing } = read(config)[0];
  expect(missing.map(({ label, isSecret }) => [label, isSecret])).toEqual([
    ['API_KEY (now <your key>)', true],
    ['OTHER (now OTHER_KEY_HERE)', true],
    ['UNSET_TOKEN', true],
    ['YOUR_REF', false],
    ['/Users/YOUR_NAME/work', false],
    ['Your team', false],
  ]);
  const answers = Object.fromEntries(missing.map(({ id }, index) => [id, ['k', '', 't', 'r', '/w', 'red'][index]]));
  expect(read(config, { answers })[0].server).toEqual({
    command: 'a',
    args: ['--ref=r', '/w', 'red'],
    env: { API_KEY: 'k', TOKEN: 't' },
  });
});

test.for([
  'medium',
  'a < b > c',
  'there',
  'stay-here',
  '@acme/not4your-eyes',
  'sk-4xxxxxxQ9',
  'Use your judgment',
  '/tmp',
])('%s is no dummy', (value) =>
  expect(one({ command: 'a', args: [value] })).toMatchObject({ missing: [], server: { args: [value] } }),
);

test.for([
  [{ ...local, disabled: true }, /turned off/],
  [{ ...local, enabled: false }, /turned off/],
  [{ settings: {} }, /extensions/],
  [{}, /neither a "command" nor a "url"/],
  [null, /not an object/],
  [{ command: 'a', args: '-y secret' }, /^"args" must be a list, and is a string\.$/],
  [{ command: 'a', envFile: 'none' }, /"envFile" is missing/],
])('%j is skipped with its reason', ([entry, reason]) => expect(one(entry).skipped).toMatch(reason));

test('a fault is named with its line, and UTF-16 by name', async () => {
  const dir = tempDir({
    'a.json': '\uFEFF{\r\n "mcpServers": {\r\n "a": {} "b": {} } }',
    'a.toml': '[mcp_servers.a]\nkey = "sk-secret"\ncommand = npx',
    'wide.json': Buffer.from('\uFEFF{}', 'utf16le'),
    'deep.json': '['.repeat(100_000),
  });
  await expect(loadDocument(join(dir, 'a.json'))).rejects.toMatchObject({ issues: [{ line: 3, message: /comma/ }] });
  const fault = await loadDocument(join(dir, 'a.toml')).catch((error) => JSON.stringify(error));
  expect(fault).toContain('at line 3');
  expect(fault).not.toContain('sk-secret');
  await expect(loadDocument(join(dir, 'wide.json'))).rejects.toThrow('not UTF-8');
  await expect(loadDocument(join(dir, 'deep.json'))).rejects.toThrow('nested too deeply');
});

test("each client's files are found, on each system", () => {
  const home = tempDir({
    '.cursor/mcp.json': {},
    'Library/Application Support/Claude/claude_desktop_config.json': {},
    'elsewhere/config.toml': '',
    'app/.vscode/mcp.json': {},
  });
  const surroundings = { cwd: join(home, 'app'), env: { HOME: home, CODEX_HOME: join(home, 'elsewhere') } };
  const clients = (more) => findConfigFiles({ ...surroundings, ...more }).map(({ client }) => client);
  expect(clients({ platform: 'darwin' })).toEqual(['claude-desktop', 'codex', 'cursor', 'vscode']);
  expect(clients({ platform: 'linux', cwd: home })).toEqual(['codex', 'cursor']);
  expect(describeFile('../b/.zed/settings.json', surroundings)).toMatchObject({
    client: 'zed',
    project: join(home, 'b'),
  });
});
