import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { lacks, lacksJail } from '../../../test/support/programs.ts';
import { evalServer, lacksUv, openRegistry, pythonServer } from '../../../test/support/servers.ts';

const noJail = await lacksJail();
const NOTES = { name: '@acme/notes', type: 'module', bin: { notes: 'dist/index.js' } };

async function openMachine(registry: Awaited<ReturnType<typeof openRegistry>>) {
  const opened = await openHost({ env: registry.newMachine() });
  async function run(id: string, code: string) {
    const result = await opened.call(`${id}__run`, { code });
    if (!result.ok) throw new Error(result.error.message);
    return JSON.parse(result.text);
  }
  return { ...opened, run };
}

describe.skipIf(noJail || lacks('npm'))('a server from npm', () => {
  test('starts without the registry, keeps what it writes, and is updated and rolled back', async () => {
    const registry = await openRegistry();
    const files = { 'dist/index.js': evalServer(['run', 'old']), 'dist/seed.txt': 'a' };
    registry.publish({ name: 'helper', version: '1.0.0' });
    registry.publish({ ...NOTES, version: '1.0.0', dependencies: { helper: '^1' } }, files);
    const { host, run } = await openMachine(registry);
    const server = { id: 'notes', command: 'cmd', args: ['/c', 'npx', '-y', '@acme/notes', '--fast'] };
    expect(await host.plugins.add(server)).toMatchObject({ version: '1.0.0', status: 'ready' });

    registry.publish({ ...NOTES, version: '2.0.0' }, { ...files, 'dist/index.js': evalServer(['run', 'new']) });
    registry.requests.length = 0;
    expect(await run('notes', 'process.argv.slice(2)')).toEqual(['--fast']);
    await run('notes', `fs.promises.writeFile(here + '/memory.json', 'kept')`);
    await run('notes', `[fs.appendFileSync(here + '/seed.txt', 'b'), fs.writeFileSync('shot.png', 'png')]`);
    await expect(run('notes', `fs.writeFileSync(here + '/index.js', '')`)).rejects.toThrow(/EROFS/);
    expect(registry.requests).toEqual([]);

    expect(await host.plugins.update('notes')).toMatchObject({
      version: '2.0.0',
      toolChanges: { added: ['new'], removed: ['old'], changed: [] },
    });
    const written = `['/memory.json', '/seed.txt'].map((name) => fs.readFileSync(here + name, 'utf8'))`;
    expect(await run('notes', written)).toEqual(['kept', 'ab']);
    expect(await run('notes', 'fs.readdirSync(here).sort()')).toEqual(['index.js', 'memory.json', 'seed.txt']);
    const { data } = (await host.plugins.info('notes')).folders;
    expect(readFileSync(join(data, 'beside-code/@acme/notes/dist/memory.json'), 'utf8')).toBe('kept');
    expect(readFileSync(join(data, 'shot.png'), 'utf8')).toBe('png');

    expect(await host.plugins.rollback('notes')).toMatchObject({ version: '1.0.0' });
    expect((await host.tools.list()).map(({ localName }) => localName).sort()).toEqual(['old', 'run']);
  });

  test('comes to the same digest from its lock on another machine, and not from a changed tarball', async () => {
    const registry = await openRegistry();
    registry.publish({ ...NOTES, version: '1.0.0' }, { 'dist/index.js': evalServer() });
    const { host } = await openMachine(registry);
    const first = await host.plugins.previewAdd({ id: 'notes', command: 'pnpm', args: ['dlx', '@acme/notes'] });
    await host.plugins.install(first, { start: false });
    const lock = (await host.plugins.lock('notes'))!;
    expect(lock).not.toContain('127.0.0.1');

    registry.publish({ ...NOTES, version: '2.0.0' }, { 'dist/index.js': evalServer() });
    const elsewhere = async () => (await openMachine(registry)).host.plugins.previewAdd(first.origin.server!, { lock });
    expect(await elsewhere()).toMatchObject({ digest: first.digest, pin: first.pin });
    registry.tamper('/@acme/notes/-/notes-1.0.0.tgz', registry.bodyAt('/@acme/notes/-/notes-2.0.0.tgz'));
    await expect(elsewhere()).rejects.toMatchObject({ code: 'CHECKSUM_MISMATCH' });
  });

  test('in a Mosael manifest is pinned too, gets no network, and runs its install scripts in the jail alone', async () => {
    const outside = join(tempDir(), 'ran');
    const registry = await openRegistry();
    registry.publish({ name: 'native', version: '1.0.0', scripts: { install: 'echo no compiler >&2; exit 1' } });
    const scripts = { postinstall: `touch ${outside}; echo built > built.txt` };
    registry.publish(
      { ...NOTES, version: '1.0.0', scripts, dependencies: { native: '1' } },
      { 'dist/index.js': evalServer() },
    );
    const { host, run } = await openMachine(registry);
    const runtime = { kind: 'mcp', command: 'npx', args: ['-y', '@acme/notes'] };
    const manifest = mosaelManifest({ id: 'notes', permissions: [], runtime, tools: { expose: 'all' } });
    const preview = await host.plugins.preview(tempDir({ 'mosael.plugin.json': manifest }));
    expect(preview).toMatchObject({ permissions: [], pin: { version: '1.0.0', scripts: ['@acme/notes', 'native'] } });

    const outcome = await host.plugins.install(preview);
    expect(outcome.scriptProblems).toEqual([expect.stringMatching(/of native failed in the jail.*no compiler/s)]);
    expect(await run('notes', `fs.readFileSync(here + '/../built.txt', 'utf8')`)).toBe('built\n');
    expect(existsSync(outside)).toBe(false);
    expect(await host.plugins.previewUpdate('notes')).toBeNull();
  });

  test('that cannot be pinned is refused with the reason', async () => {
    const { host } = await openMachine(await openRegistry());
    const add = (...args: string[]) => host.plugins.add({ id: 'notes', command: 'npx', args });
    await expect(add('-y', 'absent')).rejects.toMatchObject({ code: 'NOT_FOUND' });
    await expect(add('github:acme/notes')).rejects.toThrow('has no hash to pin');
    await expect(add('-y')).rejects.toThrow('names no package');
    expect(await host.plugins.list()).toEqual([]);
  });
});

test.skipIf(noJail || lacksUv())('a server from a Python index is pinned by uv, with its dependencies', async () => {
  const registry = await openRegistry();
  registry.publishWheel('greeting', '1.0', 'TEXT = "hello"');
  registry.publishWheel('py-notes', '1.0', pythonServer, ['greeting']);
  const { host, run } = await openMachine(registry);
  const first = await host.plugins.previewAdd({ id: 'notes', command: 'uvx', args: ['py-notes@latest', '-v'] });
  const outcome = await host.plugins.install(first);
  expect([outcome.version, outcome.problem]).toEqual(['1.0', undefined]);
  const lock = (await host.plugins.lock('notes'))!;
  expect(lock).toMatch(/^greeting==1\.0 .*\n +--hash=sha256:/);

  registry.publishWheel('greeting', '1.1', 'TEXT = "hi"');
  expect(await run('notes', '')).toEqual(['hello', '-v']);
  const again = await (await openMachine(registry)).host.plugins.previewAdd(first.origin.server!, { lock });
  expect(again.digest).toBe(first.digest);
  await host.plugins.update('notes');
  expect(await run('notes', '')).toEqual(['hi', '-v']);
  await host.plugins.rollback('notes');
  expect(await run('notes', '')).toEqual(['hello', '-v']);
});
