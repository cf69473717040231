import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join, relative } from 'node:path';
import type { FolderAccess } from '@plugyard/core';
import type { JailOptions } from '@plugyard/process-sandbox';
import { describe, expect, onTestFinished, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { optPrograms } from '../src/jail/opt-programs.ts';
import { node, PATH, run, sandboxWith, shell } from './support.ts';

/** An owner's home with the host's home inside it. Paths are given relative to the folder above both. */
function machine(files: Files = {}, grants: Partial<FolderAccess> = {}, jail: JailOptions = {}) {
  const root = tempDir({
    'me/diary': 'marker',
    'me/docs/note': 'marker',
    'me/apps/yard/key': 'marker',
    'me/apps/yard/other/data': 'marker',
    'me/apps/yard/package/code': 'marker',
    'me/apps/yard/data/saved': 'marker',
    ...files,
  });
  const at = (path: string) => join(root, path);
  for (const [path, content] of Object.entries(files))
    if ((content as string).startsWith('#!')) chmodSync(at(path), 0o755);
  const sandbox = sandboxWith({
    access: {
      read: ['me/apps/yard/package', ...(grants.read ?? [])].map(at),
      write: ['me/apps/yard/data', ...(grants.write ?? [])].map(at),
    },
    stateDir: at('me/apps/yard/sandbox'),
    jail: { hidden: [at('me'), at('me/apps/yard')], ...jail },
  });
  const env = { HOME: at('me'), ROOT: root };
  const sh = (script: string) => run(sandbox, shell(script, { cwd: root, env }));
  const markers = async () => (await sh(LIST_MARKERS)).stdout.split('\n');
  return { at, sandbox, env, sh, markers };
}

const LIST_MARKERS = 'cd "$ROOT"; grep -rlx marker * | LC_ALL=C sort';
const OWN = ['me/apps/yard/data/saved', 'me/apps/yard/package/code'];

describe.skipIf(lacks('bwrap'))('the files of a jailed process', () => {
  test('are its own folders, and nothing else of either home', async () => {
    expect(await machine().markers()).toEqual(OWN);
  });

  test('can be written only in its data folder, a private /tmp and a private home', async () => {
    const { at, sh } = machine();
    const { stdout } = await sh(`for dir in me/apps/yard/data me/apps/yard/package me /tmp /dev/shm / /dev /usr /etc
      do [ -w $dir ] && echo $dir; done; echo new > me/apps/yard/data/saved; echo new > me/diary`);
    expect(stdout.split('\n')).toEqual(['me/apps/yard/data', 'me', '/tmp', '/dev/shm']);
    expect(readFileSync(at('me/apps/yard/data/saved'), 'utf8')).toBe('new\n');
    expect(readFileSync(at('me/diary'), 'utf8')).toBe('marker');
  });

  test('include certificates and users from /etc, but not its private files', async () => {
    const { stdout } = await machine().sh('cd /etc; ls -d passwd ssl/certs shadow ssh ssl/private environment sudoers');
    expect(stdout.split('\n')).toEqual(['passwd', 'ssl/certs']);
  });

  test.skipIf(lacks('chromium'))(
    "include what Debian's Chromium needs to render a page",
    async () => {
      const page = 'data:text/html,<script>document.write(6*7)</script>';
      const { stdout } = await machine().sh(`chromium --headless --no-sandbox --dump-dom '${page}'`);
      expect(stdout).toContain('<body>42</body>');
    },
    60_000,
  );

  test('include the programs in /opt, and not the services there', () => {
    const files = [
      'tool/bin/tool',
      'tool/lib/x',
      'tool/.env',
      'tool/etc/key',
      'vendor/browser/run',
      'shop/.env',
      'shop/venv/bin/x',
      'wiki/key',
    ];
    const opt = tempDir(Object.fromEntries(files.map((file) => [file, ''])));
    const bin = tempDir();
    symlinkSync(join(opt, 'vendor/browser/run'), join(bin, 'browser'));
    const shown = optPrograms(`${bin}:${opt}/shop/venv/bin`, opt).map((path) => relative(opt, path));
    expect(shown.sort()).toEqual(['shop/venv/bin', 'tool/bin', 'tool/lib', 'vendor']);
  });

  test('include a granted folder, to read or to write', async () => {
    const reader = machine({}, { read: ['me/docs', 'me/gone'] });
    expect(await reader.markers()).toEqual([...OWN, 'me/docs/note']);
    expect((await reader.sh('touch me/docs/new')).stderr).toContain('Read-only');
    const writer = machine({}, { write: ['me/docs'] });
    await writer.sh('touch me/docs/new');
    expect(existsSync(writer.at('me/docs/new'))).toBe(true);
  });

  test('leave out a hidden folder beneath a granted one', async () => {
    expect(await machine({ shared: 'marker' }, { read: ['.'] }).markers()).toEqual([...OWN, 'shared']);
  });

  test("leave out the host's home when the owner's home, or that folder itself, is granted", async () => {
    expect(await machine({}, { write: ['me'] }).markers()).toEqual([...OWN, 'me/diary', 'me/docs/note']);
    expect(await machine({}, { read: ['me/apps/yard'] }).markers()).toEqual(OWN);
  });

  test('keep a hidden folder in place beneath a writable one', async () => {
    const { at, sh } = machine({}, { write: ['me'] });
    expect(await sh('touch me/apps/new && mv me/apps me/moved')).toMatchObject({ code: 1 });
    expect([existsSync(at('me/apps/new')), existsSync(at('me/apps/yard/key'))]).toEqual([true, true]);
  });

  test('do not follow a link that took the place of a granted folder in a writable one', async () => {
    const { at, markers } = machine({}, { read: ['me/apps/yard/data/inbox'] });
    symlinkSync(at('me/docs'), at('me/apps/yard/data/inbox'));
    expect(await markers()).toEqual(OWN);
  });

  test("include one process's output folder, under both its spellings, for that process only", async () => {
    const { at, sandbox, sh } = machine({ 'private/var/out/old': '' });
    symlinkSync('private/var', at('var'));
    const access = { write: [at('var/out')] };
    await run(sandbox, shell(`echo a >> ${at('var/out/f')}; echo b >> ${at('private/var/out/f')}`, { access }));
    expect(readFileSync(at('var/out/f'), 'utf8')).toBe('a\nb\n');
    expect((await sh('ls')).stdout).toBe('me');
  });

  test('include a lasting home when it is given one', async () => {
    const homeDir = join(tempDir(), 'cache');
    const { sh } = machine({}, {}, { homeDir });
    await sh('echo kept > ~/entry');
    expect((await sh('echo ~; cat ~/entry')).stdout).toBe(`${homeDir}\nkept`);
  });

  test('are known to the host, so that it can explain a failure', async () => {
    const { at, sandbox, sh } = machine();
    await sh('true');
    const paths = ['me/diary', 'me/apps/yard/package/code', 'me/apps/yard/data/new'];
    expect(paths.map((path) => sandbox.accessTo(at(path)))).toEqual(['none', 'read', 'write']);
  });

  test.for([true, false])('include the display and its authority only with consent (%s)', async (desktop) => {
    const { at, sandbox, env } = machine(
      { 'me/.Xauthority': 'cookie', 'run/bus': '' },
      {},
      { desktop, homeDir: tempDir() },
    );
    const display = createServer((socket) => socket.end('display')).listen(at('run/wayland-1'));
    onTestFinished(() => void display.close());
    await once(display, 'listening');
    const script = `import fs from 'node:fs'; import net from 'node:net';
      const { XAUTHORITY, XDG_RUNTIME_DIR } = process.env;
      console.log(fs.readdirSync(XDG_RUNTIME_DIR).join(), fs.readFileSync(XAUTHORITY, 'utf8'));
      net.connect(XDG_RUNTIME_DIR + '/wayland-1').pipe(process.stdout);`;
    const spec = node(script, { env: { ...env, XDG_RUNTIME_DIR: at('run'), WAYLAND_DISPLAY: 'wayland-1' } });
    expect((await run(sandbox, spec)).stdout).toBe(desktop ? 'wayland-1 cookie\ndisplay' : '');
  });
});

describe.skipIf(lacks('bwrap'))('an interpreter in a hidden home', () => {
  const RUNTIME = `#!/bin/sh\n${LIST_MARKERS}\n`;

  async function markersSeenBy(command: string, path: string, files: Files, links: Record<string, string> = {}) {
    const { at, sandbox, env } = machine(files);
    for (const [link, target] of Object.entries(links)) symlinkSync(target, at(link));
    const spec = { command, args: [], cwd: '/', env: { ...env, PATH: `${at(path)}:${PATH}` } };
    const { stdout, stderr } = await run(sandbox, spec);
    expect(stderr).toBe('');
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(OWN));
    return stdout.split('\n').filter((marker) => !OWN.includes(marker));
  }

  test('runs from nvm, through a launcher that asks env for it', async () => {
    const files = {
      'me/.nvm/alias': 'marker',
      'me/.nvm/v22/bin/node': RUNTIME,
      'me/.nvm/v22/lib/node_modules/npm/cli.js': '#!/usr/bin/env node\n',
      'me/.nvm/v22/lib/node_modules/npm/lib.js': 'marker',
    };
    const links = { 'me/.nvm/v22/bin/npx': '../lib/node_modules/npm/cli.js', 'me/.nvm/current': 'v22' };
    expect(await markersSeenBy('npx', 'me/.nvm/current/bin', files, links)).toEqual([
      'me/.nvm/v22/lib/node_modules/npm/lib.js',
    ]);
  });

  test('runs through a pyenv shim', async () => {
    const files = {
      'me/.pyenv/shims/python3': '#!/bin/sh\nexec "$ROOT/me/.pyenv/versions/3/bin/python3"\n',
      'me/.pyenv/versions/3/bin/python3': RUNTIME,
      'me/.pyenv/version': 'marker',
    };
    expect(await markersSeenBy('python3', 'me/.pyenv/shims', files)).toEqual(['me/.pyenv/version']);
  });

  test('runs from a venv that links to conda, and shows nothing of the project around it', async () => {
    const files = {
      'me/project/.env': 'marker',
      'me/project/bin/activate': '',
      'me/project/lib/python3.12/site.py': 'marker',
      'me/conda/.condarc': 'marker',
      'me/conda/bin/python3.12': RUNTIME,
      'me/conda/lib/python3.12/os.py': 'marker',
    };
    const links = { 'me/project/bin/python3': 'python', 'me/project/bin/python': '../../conda/bin/python3.12' };
    expect(await markersSeenBy('python3', 'me/project/bin', files, links)).toEqual([
      'me/conda/lib/python3.12/os.py',
      'me/project/lib/python3.12/site.py',
    ]);
  });

  test.for(['me', 'me/.local'])('runs from %s/bin, and shows nothing beside it', async (prefix) => {
    const files = {
      [`${prefix}/bin/uvx`]: '#!/bin/sh\nexec uv\n',
      [`${prefix}/bin/uv`]: RUNTIME,
      [`${prefix}/bin/backup`]: 'marker',
      [`${prefix}/share/keyrings/login`]: 'marker',
      [`${prefix}/lib/python3.12/empty`]: '',
    };
    expect(await markersSeenBy('uvx', `${prefix}/bin`, files)).toEqual([]);
  });

  const MANAGER =
    '#!/bin/sh\n[ "$1 $PWD" = "which $HOME" ] && [ -e "$HOME/tools/v1/bin/$2" ] && echo "$HOME/tools/v1/bin/$2"\n';
  const SHIMS: [string, string, Files, Record<string, string>][] = [
    [
      'asdf',
      'me/.asdf/shims',
      { 'me/bin/asdf': MANAGER, 'me/.asdf/shims/runtime': '#!/bin/sh\nexec asdf exec "runtime" "$@"\n' },
      {},
    ],
    [
      'mise',
      'me/mise/shims',
      { 'me/bin/mise': MANAGER, 'me/mise/shims/.keep': '' },
      { 'me/mise/shims/runtime': '../../bin/mise' },
    ],
    [
      'volta',
      'me/.volta/bin',
      { 'me/.volta/bin/volta': MANAGER, 'me/.volta/bin/volta-shim': '#!/bin/sh\nexit 126\n' },
      { 'me/.volta/bin/runtime': 'volta-shim' },
    ],
  ];

  test.for(SHIMS)('runs in place of a shim of %s', async ([manager, shims, files, links]) => {
    const hostEnv: Record<string, string> = {};
    const script = 'me/apps/yard/package/main';
    const installed = { 'me/tools/v1/bin/runtime': '#!/bin/sh\necho real\n', [script]: '#!/usr/bin/env runtime\n' };
    const { at, sandbox, env } = machine({ ...files, ...installed }, {}, { hostEnv });
    for (const [link, target] of Object.entries(links)) symlinkSync(target, at(link));
    const spec = {
      command: 'runtime',
      args: [],
      cwd: '/',
      env: { ...env, PATH: `${at(shims)}:${at('me/bin')}:${PATH}` },
    };
    // Only a shim on the owner's own PATH is ever run outside the jail.
    expect((await run(sandbox, spec)).stdout).toBe('');
    Object.assign(hostEnv, spec.env, { HOME: '/' });
    await expect(run(sandbox, spec)).rejects.toThrow(`runtime is a shim, and ${manager} names no program`);
    Object.assign(hostEnv, spec.env);
    for (const command of ['runtime', at(script)])
      expect((await run(sandbox, { ...spec, command })).stdout).toBe('real');
  });

  test("is not shown when it is another plugin's", async () => {
    const { at, sandbox, env } = machine({ 'me/apps/yard/other/bin/python3': RUNTIME });
    const exit = await run(sandbox, shell('', { command: at('me/apps/yard/other/bin/python3'), env }));
    expect(exit).toMatchObject({ code: 127, stdout: '' });
  });

  test.skipIf(lacks('python3')).for(['--symlinks', '--copies'])('runs from a real venv made with %s', async (mode) => {
    const { at, sandbox, env } = machine();
    execFileSync('python3', ['-m', 'venv', '--without-pip', mode, at('me/venv')]);
    const args = ['-c', 'import json, ssl, sys; print(sys.prefix)'];
    const exit = await run(sandbox, { command: at('me/venv/bin/python'), args, cwd: '/', env });
    expect(exit).toMatchObject({ stdout: at('me/venv'), stderr: '' });
  });
});
