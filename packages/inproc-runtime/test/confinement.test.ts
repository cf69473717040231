import { closeSync, existsSync, mkdirSync, openSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { effectiveIsolation } from '@plugyard/inproc-runtime';
import { createSandbox } from '@plugyard/process-sandbox';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { ISOLATIONS, launchModule, startEvaluator, startLaunch } from './start.ts';

const read = (path: string) => `return fs.readFileSync(${JSON.stringify(path)}, 'utf8')`;
const refused = { code: 'TOOL_FAILED', message: expect.stringMatching(/may not|not available/) };

describe.each(ISOLATIONS)('in a %s', (isolation) => {
  test('the plugin runs where the host says it will', async () => {
    const { value } = await startEvaluator({ isolation });
    const isThread = await value(`return !(await import('node:worker_threads')).isMainThread`);
    expect(isThread ? 'thread' : 'process').toBe(effectiveIsolation(isolation));
  });

  test('the plugin reads its package, and writes only its data and temporary folders', async () => {
    const { value, launch } = await startEvaluator({ isolation, files: { 'note.txt': 'mine' } });
    const outside = tempDir({ marker: 'secret' });
    const write = (dir: string) => value(`fs.writeFileSync(${dir} + '/new', 'x'); return fs.readdirSync(${dir})`);
    expect(await value(read(join(launch.packageDir, 'note.txt')))).toBe('mine');
    expect(await write('ctx.plugin.dataDir')).toEqual(['new']);
    expect(await write(`(await import('node:os')).tmpdir()`)).toEqual(['new']);
    for (const dir of [launch.packageDir, launch.scratchDir, `${launch.dataDir}/..`, outside]) {
      expect(await write(JSON.stringify(dir))).toMatchObject(refused);
    }
    expect(await value(read(join(outside, 'marker')))).toEqual({
      code: 'TOOL_FAILED',
      message: `The plugin may not read ${outside}/marker.`,
      hint: expect.stringContaining('grant read access'),
      remedy: { action: 'grant', instance: 'demo', grant: { kind: 'read', target: outside } },
    });
  });

  test('a refusal that no grant would lift tells the author what to do instead', async () => {
    const { value } = await startEvaluator({ isolation });
    expect(await value(`fs.writeFileSync('cache.json', 'x')`)).toMatchObject({
      hint: expect.stringContaining('write under ctx.plugin.dataDir'),
    });
  });

  test('the plugin starts processes and threads only in a jail, which holds them too', async ({ skip }) => {
    const isProcess = effectiveIsolation(isolation) === 'process';
    skip(isProcess && (await lacksJail()), 'It needs the jail.');
    const { value } = await startEvaluator({ isolation });
    const marker = join(tempDir({ marker: 'secret' }), 'marker');
    const script = JSON.stringify(`cat ${marker} 2>/dev/null || printf hidden`);
    const ran = await value(`return String((await import('node:child_process')).execSync(${script}))`);
    const threaded = await value(
      `return new (await import('node:worker_threads')).Worker('0', { eval: true }).terminate().then(() => 'ran')`,
    );
    if (isProcess) {
      expect([ran, threaded]).toEqual(['hidden', 'ran']);
    } else {
      expect(ran).toMatchObject({
        message: 'The plugin may not start a child process.',
        hint: expect.stringContaining('jailModules'),
      });
      expect(threaded).toMatchObject(refused);
    }
  });

  test('a grant opens that folder, and none with a similar name', async () => {
    const root = tempDir({
      'a/m': 'a',
      'a/in/m': 'in',
      'ab/m': 'ab',
      'ac/m': 'ac',
      'ad/m': 'ad',
      'a,b/m': 'a,b',
      m: 'm',
    });
    const { launch } = await startEvaluator({ isolation });
    const granted = ['ab', 'a/in', 'ac', 'ab', 'a,b'].map((name) => join(root, name));
    const access = { ...launch.sandbox.access, read: [...granted, ...launch.sandbox.access.read] };
    const spawn: typeof launch.sandbox.spawn = (spec) =>
      launch.sandbox.spawn({ ...spec, access: { ...spec.access, read: [...(spec.access?.read ?? []), root] } });
    const { call } = await startLaunch({ ...launch, sandbox: { access, spawn, memoryLimitMb: 512 } });
    for (const dir of granted) {
      expect(await call({ code: read(join(dir, 'm')) })).toMatchObject({ ok: true });
      expect(await call({ code: `fs.readdirSync(${JSON.stringify(dir)})` })).toMatchObject({ ok: true });
    }
    for (const path of ['a/m', 'ad/m', 'm'])
      expect(await call({ code: read(join(root, path)) })).toMatchObject({ error: refused });
  });

  test("the host's environment stays hidden, and NODE_OPTIONS adds no permission", async () => {
    vi.stubEnv('HOST_MARKER', 'secret');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { value } = await startEvaluator({ isolation, env: { OWN: 'yes', NODE_OPTIONS: '--allow-fs-read=*' } });
    expect(await value('return [process.env.OWN, process.env.HOST_MARKER, process.report]')).toEqual([
      'yes',
      null,
      null,
    ]);
    expect(await value(`return typeof (await import('node:process')).report`)).toBe('undefined');
    expect(await value(read('/proc/self/environ'))).toMatchObject(refused);
  });

  test('the plugin cannot signal or debug a process, or open a database elsewhere', async () => {
    const { value } = await startEvaluator({ isolation });
    for (const code of [
      `process.kill(process.pid, 'SIGCONT')`,
      `(await import('node:process')).kill(process.pid, 'SIGCONT')`,
      `new (await import('node:inspector')).Session().connect()`,
      `(await import('node:v8')).setFlagsFromString('--no-expose-gc')`,
    ]) {
      expect(await value(code), code).toMatchObject(refused);
    }
    const database = join(tempDir(), 'store.db');
    await value(
      `new (await import('node:sqlite')).DatabaseSync(${JSON.stringify(database)}).exec('create table t(a)')`,
    );
    expect(existsSync(database)).toBe(false);
  });
});

test('a thread reads no marker, whichever folder the host is in or moves to', async () => {
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  const home = tempDir({ marker: 'secret', 'store/marker': 'secret' });
  for (const cwd of [home, join(home, 'store'), dirname(home), '/']) {
    process.chdir(cwd);
    const { value } = await startEvaluator();
    for (const later of [cwd, home]) {
      process.chdir(later);
      for (const path of [join(home, 'marker'), join(home, 'store/marker'), 'marker']) {
        expect(await value(read(path)), `${path} from ${cwd}`).toMatchObject(refused);
      }
    }
  }
});

test("a thread can use its own file descriptors, and not the host's", async () => {
  const fd = openSync(join(tempDir({ marker: 'secret' }), 'marker'), 'r');
  onTestFinished(() => closeSync(fd));
  const { value } = await startEvaluator();
  for (const code of [
    `fs.readFileSync(${fd}, 'utf8')`,
    `(await import('node:fs')).readSync(${fd}, Buffer.alloc(1))`,
    `fs.closeSync(${fd})`,
  ]) {
    expect(await value(code), code).toMatchObject(refused);
  }
  const own = await value(`
    const path = ctx.plugin.dataDir + '/file';
    const { promisify } = await import('node:util');
    await (await import('node:stream/promises')).pipeline(['a'], fs.createWriteStream(path));
    fs.appendFileSync(path, Buffer.from('b'));
    await promisify(fs.appendFile)(path, 'cd');
    await promisify(fs.truncate)(path, 3);
    const handle = await fs.promises.open(path);
    const { bytesRead } = await promisify(fs.read)(handle.fd, Buffer.alloc(9), 0, 9, 0);
    await handle.close();
    return [bytesRead, ...[fs.readFileSync(path), await promisify(fs.readFile)(path), await fs.createReadStream(path).toArray()].map(String)];`);
  expect(own).toEqual([3, 'abc', 'abc', 'abc']);
});

test('a folder whose name Node would take for a pattern is refused', async () => {
  const scratchDir = join(tempDir(), 'a*');
  mkdirSync(scratchDir);
  const { launch } = await launchModule('export function activate() {}', { scratchDir });
  await expect(startLaunch(launch)).rejects.toMatchObject({ code: 'START_FAILED', hint: 'Rename that folder.' });
});

test('a plugin still starts when the working directory has been deleted', async () => {
  const [before, gone] = [process.cwd(), tempDir()];
  const { launch } = await launchModule('export function activate() {}');
  onTestFinished(() => process.chdir(before));
  process.chdir(gone);
  rmdirSync(gone);
  expect(effectiveIsolation('thread')).toBe('process');
  await startLaunch(launch);
});

test('a process without a jail is still kept from other files and from the host', async () => {
  const { launch } = await startEvaluator();
  const sandbox = createSandbox({ access: launch.sandbox.access, stateDir: tempDir() });
  onTestFinished(() => sandbox.close());
  const { call } = await startLaunch({ ...launch, sandbox, isolation: 'process' });
  expect(await call({ code: 'return process.ppid' })).toMatchObject({ data: process.pid });
  for (const code of [read(join(tempDir({ marker: 'secret' }), 'marker')), `process.kill(process.ppid, 'SIGCONT')`]) {
    expect(await call({ code }), code).toMatchObject({ error: refused });
  }
});
