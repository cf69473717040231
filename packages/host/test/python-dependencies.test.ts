import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { lacksUv, openRegistry, pythonServer } from '../../../test/support/servers.ts';

const SCRIPT = `import json, os, greeting
print(json.dumps({"ok": True, "output": {"text": greeting.TEXT, "isCached": os.path.exists(greeting.__cached__)}}))`;

function script(files: Files) {
  const manifest = mosaelManifest({
    id: 'py',
    runtime: { kind: 'process', entry: 'tools/main.py' },
    tools: { declare: [{ name: 'run', description: 'Runs.' }] },
  });
  return tempDir({ 'mosael.plugin.json': manifest, 'tools/main.py': SCRIPT, ...files });
}

function bundle(args: string[], files: Files) {
  const server = { type: 'uv', entry_point: 'main.py', mcp_config: { command: 'uv', args } };
  const about = { name: 'py', version: '2.0.0', description: 'Notes.', author: { name: 'Acme' } };
  return tempDir({ 'manifest.json': { manifest_version: '0.4', ...about, server }, ...files });
}

async function openIndex() {
  const registry = await openRegistry();
  registry.publishWheel('greeting', '1.0', 'TEXT = "hello"');
  return { registry, ...(await openHost({ env: registry.newMachine() })) };
}

describe.skipIf((await lacksJail()) || lacksUv())('Python dependencies', () => {
  test("a script's are locked at install, and travel through export and apply", async () => {
    const { registry, host, call } = await openIndex();
    const fromPowerShell = Buffer.from('\uFEFF# Pinned loosely.\r\n-r base.txt\r\n', 'utf16le');
    const dir = script({ 'requirements.txt': fromPowerShell, 'base.txt': 'Greeting >= 1 ; python_version > "3"' });
    expect((await host.plugins.install(dir)).problem).toBeUndefined();
    expect(await call('py__run')).toMatchObject({ data: { text: 'hello', isCached: true } });

    registry.publishWheel('greeting', '1.1', 'TEXT = "hi"');
    const other = await openHost({ env: registry.newMachine() });
    await other.host.plugins.install(await other.host.plugins.preview(dir, { lock: (await host.plugins.lock('py'))! }));
    expect(await other.call('py__run')).toMatchObject({ data: { text: 'hello' } });
    const exported = await host.inventory.export();
    expect(exported.plugins[0]?.lock).toMatch(/^greeting==1\.0/);
    expect(await other.host.inventory.export()).toEqual(exported);

    await host.plugins.update('py');
    expect(await call('py__run')).toMatchObject({ data: { text: 'hi' } });
  });

  test("inline metadata wins, and uv obeys none of the package's own settings", async () => {
    const { host, call } = await openIndex();
    const dir = script({
      'tools/main.py': `\uFEFF# /// script\r\n# dependencies = [\r\n#   "greeting",\r\n# ]\r\n# ///\r\n${SCRIPT}`,
      'requirements.txt': 'absent',
      '.python-version': '2.1',
      'uv.toml': 'offline = true',
    });
    await host.plugins.install(dir);
    expect(await call('py__run')).toMatchObject({ data: { text: 'hello' } });
  });

  test("a bundle's `uv run` starts its own entry point, at the versions of its uv.lock", async () => {
    const { registry, host, call } = await openIndex();
    registry.publishWheel('greeting', '1.1', 'TEXT = "hi"');
    registry.publishWheel('extra', '1.0', '');
    const dir = bundle(['run', '--with', 'py-notes,extra', 'notes', '-v'], {
      'pyproject.toml': `[project]\nname = "Py_Notes"\nversion = "7.0"\nrequires-python = ">=3.8"
        dependencies = ["greeting"]\nscripts = { notes = "notes.server:main" }`,
      'uv.lock': '[[package]]\nname = "greeting"\nversion = "1.0"',
      'src/notes/__init__.py': 'import extra, sys, importlib.metadata as m\nsys.argv.append(m.version("py-notes"))',
      'src/notes/server.py': pythonServer,
    });
    expect(await host.plugins.install(dir)).toMatchObject({ version: '2.0.0', status: 'ready' });
    expect(await call('py__run')).toMatchObject({ text: '["hello", "-v", "7.0"]' });
  });

  test.each<[string, (files: Files) => string]>([
    ['uv --directory', (files) => bundle(['--directory', '${__dirname}/app', 'run', 'main.py', '-v'], files)],
    [
      'python3',
      (files) => {
        const runtime = { kind: 'mcp', command: 'python3', args: ['app/main.py', '-v'] };
        return tempDir({ 'mosael.plugin.json': mosaelManifest({ id: 'py', runtime, tools: {} }), ...files });
      },
    ],
  ])('a server that is started by %s runs its script in the environment', async (_, make) => {
    const { host, call } = await openIndex();
    const project = '[project]\nname = "app"\ndependencies = ["greeting"]';
    await host.plugins.install(make({ 'app/pyproject.toml': project, 'app/main.py': `${pythonServer}\nmain()` }));
    expect(await call('py__run')).toMatchObject({ text: '["hello", "-v"]' });
  });

  test("the author's own hashes are checked", async () => {
    const { host } = await openIndex();
    const dir = script({ 'requirements.txt': `greeting==1.0 \\\n    --hash=sha256:${'0'.repeat(64)}\n    # via x` });
    await expect(host.plugins.install(dir)).rejects.toMatchObject({ code: 'CHECKSUM_MISMATCH' });
  });
});

test('what is not a package of the index is refused by name, and a shipped pin is dropped', async () => {
  const { host } = await openHost();
  const lines = ['-e .', './lib', 'a.tar.gz', 'a @ file:///a', '--no-binary :all:', '-i ${URL}', 'a==1 --no-binary a'];
  for (const line of lines)
    await expect(host.plugins.install(script({ 'requirements.txt': line }))).rejects.toThrow(`asks for "${line}"`);
  const refused: [Files, string][] = [
    [{ 'requirements.txt': '-r ../outside.txt' }, 'has no ../outside.txt'],
    [{ 'pyproject.toml': '[project' }, 'pyproject.toml cannot be read'],
    [{ 'pyproject.toml': '[project]\ndependencies = "a"' }, 'not a list'],
    [{ 'pyproject.toml': '[project]\nrequires-python = "./python"\ndependencies = ["a"]' }, 'not a version of Python'],
    [{ 'pyproject.toml': 'project.dependencies = ["a"]\ntool.uv.sources.A.path = "a"' }, 'a source of its own'],
  ];
  for (const [files, message] of refused) await expect(host.plugins.install(script(files))).rejects.toThrow(message);

  await host.plugins.install(script({ '.pinned/pin.json': { interpreter: 'x', scripts: ['x'] } }), { start: false });
  expect(existsSync(join((await host.plugins.info('py')).folders.package, '.pinned'))).toBe(false);
  expect(await host.plugins.lock('py')).toBeNull();
});
