import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { ECHO_SERVER } from '../../../test/support/echo-server.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';

const KEY = 'k3y-from-the-shell';

function setUp() {
  const script = join(tempDir({ 'server.mjs': ECHO_SERVER, 'broken.mjs': 'throw new Error("No way")' }), 'server.mjs');
  const home = tempDir({
    '.cursor/mcp.json': `\uFEFF{\r\n  // My servers\r\n  "mcpServers": {\r\n${[
      `"My Notes": { "command": "node", "args": [${JSON.stringify(script)}], "env": { "API_KEY": "\${env:NOTES_KEY}" } }`,
      `"broken": { "command": "node", "args": [${JSON.stringify(script.replace('server.mjs', 'broken.mjs'))}] }`,
      '"boxed": { "command": "docker", "args": ["run", "-i", "image"], "env": { "KEY": "YOUR_KEY" } }',
      '"search": { "command": "npx", "args": ["-y", "search-mcp"], "env": { "KEY": "YOUR_KEY" } }',
      '"absent": { "command": "no-such-program" }',
    ]
      .map((line) => `    ${line},\r\n`)
      .join('')}  },\r\n  "theme": "dark"\r\n}\r\n`,
    '.codex/config.toml': `# Mine\nmodel = "a"\n\n[mcp_servers.notes]\ncommand = "node"\nargs = [${JSON.stringify(script)}]\nenv = { API_KEY = "${KEY}" }\n`,
  });
  const files = { cursor: join(home, '.cursor/mcp.json'), codex: join(home, '.codex/config.toml') };
  return {
    cli: openCli({ HOME: home, NOTES_KEY: KEY }),
    home,
    files,
    read: (name) => readFileSync(files[name], 'utf8'),
  };
}

test('a dry run gives each entry a status and a reason, and shows no key', async () => {
  const { cli } = setUp();
  const { stdout } = await cli.run('import', 'Cursor', '--dry-run', '--json');
  expect(JSON.parse(stdout).servers).toMatchObject([
    { name: 'My Notes', status: 'ready', id: 'My-Notes', takes: ['$NOTES_KEY'] },
    { name: 'broken', status: 'ready' },
    { name: 'boxed', status: 'skipped', reason: expect.stringContaining('docker') },
    { name: 'search', status: 'needs-input', reason: 'It needs KEY (now YOUR_KEY).' },
    { name: 'absent', status: 'skipped', reason: expect.stringContaining('no-such-program') },
  ]);
  expect(stdout).not.toContain(KEY);
  expect(await cli.json('plugins', 'list')).toEqual([]);
});

test('it adds a server of two clients once, switches only what works, changes nothing twice, and can be undone', async () => {
  const { cli, files, read } = setUp();
  const before = { cursor: read('cursor'), codex: read('codex') };
  const refused = await cli.run('import', '--switch');
  expect(refused).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('same server as notes'),
    stderr: expect.stringContaining('--yes'),
  });
  expect(refused.stdout).not.toContain(KEY);

  const { servers, switched } = await cli.json('import', '--switch', '--yes');
  expect(servers.filter(({ outcome }) => outcome)).toMatchObject([
    { id: 'notes' },
    { id: 'broken', outcome: { problem: { message: expect.stringContaining('No way') } } },
  ]);
  expect(switched).toMatchObject([{ names: ['notes'] }, { names: ['My Notes'] }]);
  expect(readFileSync(switched[1].backup, 'utf8')).toBe(before.cursor);
  expect(statSync(switched[1].backup).mode & 0o777).toBe(0o600);
  expect(read('cursor')).toMatch(/^\uFEFF\{\r\n {2}\/\/ My servers.*"plugyard".*"mcp".*"broken".*"boxed".*"theme"/s);
  expect(read('cursor') + read('codex')).not.toMatch(/notes|k3y/i);
  expect((await cli.json('call', 'notes__echo')).data).toMatchObject({
    env: { API_KEY: '[secret]' },
    lengths: { API_KEY: KEY.length },
  });

  const after = { cursor: read('cursor'), codex: read('codex') };
  const again = await cli.json('import', '--switch', '--yes');
  expect(again.switched).toEqual([]);
  expect(again.servers.filter(({ status }) => status === 'ready')).toEqual([]);
  expect({ cursor: read('cursor'), codex: read('codex') }).toEqual(after);

  writeFileSync(files.codex, after.codex.replace('"a"', '"b"'));
  expect(await cli.json('import', '--undo', 'cursor')).toMatchObject([{ names: ['My Notes'] }]);
  expect(read('cursor')).toBe(before.cursor);
  await cli.run('import', '--undo');
  expect(read('codex')).toMatch(/^# Mine\nmodel = "b"\n\n\[mcp_servers.notes\].*k3y/s);
  expect(read('codex')).not.toContain('mcp_servers.plugyard');
  expect(await cli.run('import', '--undo')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('have been switched'),
  });
});

test('a file that does not parse is named with its line, and does not stop the others', async () => {
  const { home } = setUp();
  writeFiles(home, { '.cursor/mcp.json': '{\n"mcpServers": {\n"a" {} } }' });
  const { imports } = (await openHost()).host;
  const options = { cwd: home, env: { HOME: home } };
  expect(await imports.plan(options)).toMatchObject({
    files: [{ client: 'codex' }, { client: 'cursor', error: { issues: [{ line: 3 }] } }],
    servers: [{ name: 'notes' }],
  });
  await expect(imports.plan({ ...options, from: '.cursor/mcp.json' })).rejects.toThrow('at line 3');
  await expect(imports.plan({ ...options, from: 'zed' })).rejects.toThrow('No settings of zed were found');
  await expect(imports.plan({ ...options, from: 'cursr' })).rejects.toMatchObject({
    hint: expect.stringContaining('cursor'),
  });
});

test('servers that differ only in spelling are one, and those that differ in a key are two', async () => {
  const { imports } = (await openHost()).host;
  const entry = (command, args, token) => ({ command, args, env: { TOKEN: token } });
  const mcpServers = {
    git: entry('npx', ['-y', 'git-mcp@latest'], 'token-of-work'),
    windows: entry('cmd', ['/c', 'npx', 'git-mcp'], 'token-of-work'),
    GIT: entry('npx', ['git-mcp'], 'token-of-home'),
    mine: { command: 'npx', args: ['-y', 'plugyard', 'mcp'] },
  };
  const { servers } = await imports.plan({ text: JSON.stringify({ mcpServers }) });
  expect(servers.map(({ status, id }) => [status, id])).toEqual([
    ['ready', 'git'],
    ['skipped', 'git'],
    ['ready', 'GIT-2'],
    ['skipped', undefined],
  ]);
});
