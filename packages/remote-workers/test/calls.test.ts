import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseJson, type Progress, stringifyJson } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { dataOf } from '../../../test/examples/example-host.ts';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { gotBy, ID, INPUT, KIND_SCHEMA, numberPlugin } from '../../../test/support/number-plugins.ts';
import { lacks } from '../../../test/support/programs.ts';
import { openCluster } from './cluster.ts';
import { script, withClerk } from './plugins.ts';

const DATA_DIR = 'os.environ["MOSAEL_PLUGIN_DATA_DIR"]';
const cachedIn = (home = '') => readdirSync(join(home, 'worker/packages')).filter((name) => !name.includes('.'));

describe.skipIf(lacks('redis-server'))('a call on a worker', () => {
  test("runs in the worker's jail, with a data folder there, until it is brought back", async () => {
    const { installRemote, call, workers, api, home, workerToken } = await openCluster();
    await installRemote(script());
    const outside = join(tempDir({ 'diary.txt': 'private' }), 'diary.txt');
    const code = `output = {"data": ${DATA_DIR}, "sees": os.path.exists("${outside}"), "env": dict(os.environ)}`;
    const there = dataOf(await call('demo__read', { code }));
    expect(there).toMatchObject({ data: join(workers[0]?.home ?? '', 'worker/data/demo'), sees: false });
    expect(JSON.stringify(there.env)).not.toContain(workerToken);
    await api.plugins.setRemote('demo', false);
    expect(dataOf(await call('demo__read', { code })).data).toBe(join(home, 'data/demo'));
  });

  test('goes through a Redis in cluster mode', async () => {
    const { installRemote, call, workers } = await openCluster({ isClustered: true });
    await installRemote(script());
    const { data } = dataOf(await call('demo__read', { code: `output = {"data": ${DATA_DIR}}` }));
    expect(data).toContain(workers[0]?.home);
  });

  test('loses its data there with a purge, also one that the worker did not hear of', async () => {
    const { installRemote, call, workers, api } = await openCluster();
    const note = join(workers[0]?.home ?? '', 'worker/data/demo/note');
    const look = { code: `output = {"found": os.listdir(${DATA_DIR})}; open(${DATA_DIR} + "/note", "w")` };
    await installRemote(script());
    await call('demo__read', look);
    expect(dataOf(await call('demo__read', look))).toEqual({ found: ['note'] });
    await api.plugins.uninstall('demo', { purge: true });
    await expect.poll(() => existsSync(note)).toBe(false);

    writeFiles(join(note, '..'), { note: 'left by the purged plugin' });
    await installRemote(script());
    expect(dataOf(await call('demo__read', look))).toEqual({ found: [] });
  });

  test.each(['Python script', 'stdio server'] as const)('keeps the digits of long numbers, for a %s', async (kind) => {
    const { installRemote, call, api } = await openCluster();
    await installRemote(await numberPlugin(kind));
    expect(gotBy(await call('demo__take', parseJson(INPUT)))).toContain(INPUT);
    expect(dataOf(await call('demo__find', {})).id).toBe(ID);
    expect(stringifyJson(await api.tools.list())).toContain(KIND_SCHEMA);
    const text = 'nodes: { a: { tool: demo__find }, b: { tool: demo__take, input: { any: {{a.output}} } } }';
    expect(gotBy((await api.workflows.run({ file: 'a.yaml', text })).nodes[1])).toContain(INPUT);
  });

  test('reaches a private host only once that is granted', async () => {
    const { installRemote, call, api } = await openCluster();
    const { port, url } = await serve((_, response) => response.end('reached'));
    await installRemote(script({ permissions: ['network:files'] }));
    const code = `import urllib.request; output = {"text": urllib.request.urlopen("${url}").read().decode()}`;
    expect(await call('demo__read', { code })).toMatchObject({
      error: { message: expect.stringContaining('refused') },
    });
    await api.plugins.grant('demo', { hosts: [`127.0.0.1:${port}`] });
    expect(dataOf(await call('demo__read', { code }))).toEqual({ text: 'reached' });
  });

  test("is told what the worker's jail refused it, and so is the owner", async () => {
    const { installRemote, call, api } = await openCluster();
    await installRemote(script());
    const result = await call('demo__write', { code: 'open(os.path.abspath("notes.txt"), "w")' });
    const [refusal] = (await api.plugins.info('demo')).refusals;
    expect(refusal?.message).toContain('read-only');
    expect(result).toMatchObject({ error: { hint: expect.stringContaining(refusal?.hint ?? '') } });
  });

  test('is validated and approved before it is queued', async () => {
    const cluster = await openCluster();
    const { runs } = await withClerk(cluster);
    expect(await cluster.call('clerk__write')).toMatchObject({ error: { code: 'INPUT_INVALID' } });
    const asked = cluster.call('clerk__write', { url: 'die' }, { role: 'agent' });
    await expect.poll(() => cluster.api.approvals.list()).toHaveLength(1);
    await cluster.api.approvals.answer((await cluster.api.approvals.list())[0]?.id ?? '', 'deny');
    expect([await asked, runs.size]).toMatchObject([{ error: { code: 'APPROVAL_DENIED' } }, 0]);
  });

  test('gets its secrets, which are masked in the result and the log, and never touch its disk', async () => {
    const { installRemote, call, api, workers } = await openCluster();
    await installRemote(script({ instance: { credentials: [{ key: 'API_KEY', required: false }] } }));
    await api.settings.set('demo', 'API_KEY', 'a-very-secret-key');
    const code =
      'key = os.environ["API_KEY"]; print("using", key, file=sys.stderr); output = {"key": key, "n": len(key)}';
    const result = await call('demo__read', { code });
    const logs = await api.plugins.logs('demo');
    expect([dataOf(result).n, logs]).toMatchObject([17, [{ message: expect.stringContaining('using') }]]);
    const files = readdirSync(workers[0]?.home ?? '', { recursive: true, withFileTypes: true });
    const onDisk = files
      .filter((file) => file.isFile())
      .map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'));
    expect(JSON.stringify([result, logs, onDisk, workers[0]?.log])).not.toContain('a-very-secret-key');
  });

  test('takes an asset and gives assets back, byte for byte', async () => {
    const { installRemote, call, api } = await openCluster();
    await installRemote(script());
    const bytes = randomBytes(40_000_000);
    const { id: file } = await api.assets.add(join(tempDir({ '片 #1.bin': bytes }), '片 #1.bin'));
    const code = `os.chdir(os.environ["MOSAEL_PLUGIN_OUTPUT_DIR"])
open("twice", "wb").write(open(given["file"], "rb").read() * 2); open("empty", "wb").close()
output = {"got": os.path.basename(given["file"]), "artifacts": [{"path": "twice"}, {"path": "empty"}]}`;
    for (const tool of ['demo__read', 'demo__write']) {
      const result = await call(tool, { file, code });
      expect(result).toMatchObject({ data: { got: '片 #1.bin' }, assets: [{ name: 'twice' }, { name: 'empty' }] });
      const twice = await buffer(await api.assets.read(dataOf(result).asset_ids[0]));
      expect(twice.equals(Buffer.concat([bytes, bytes]))).toBe(true);
      expect(await buffer(await api.assets.read(dataOf(result).asset_ids[1]))).toHaveLength(0);
    }
  });

  test('reports progress, and hears of a cancel and a timeout', async () => {
    const { installRemote, call, workers } = await openCluster();
    await installRemote(script());
    const code = `print(json.dumps({"event": "progress", "progress": 0.5, "message": "Half"}), flush=True)
while not os.path.exists(os.environ["MOSAEL_PLUGIN_CANCEL_FILE"]): time.sleep(0.01)
open(${DATA_DIR} + "/cancelled", "w").close()`;
    const [cancel, seen] = [new AbortController(), [] as Progress[]];
    const onProgress = (progress: Progress) => seen.push(progress) && cancel.abort();
    const result = await call('demo__stream', { code }, { signal: cancel.signal, onProgress });
    expect([result, seen]).toMatchObject([{ error: { code: 'CANCELLED' } }, [{ fraction: 0.5, message: 'Half' }]]);
    await expect.poll(() => existsSync(join(workers[0]?.home ?? '', 'worker/data/demo/cancelled'))).toBe(true);
    expect(await call('demo__brief', { code: 'time.sleep(60)' })).toMatchObject({ error: { code: 'TIMED_OUT' } });
  });

  test('never runs if it is cancelled while it waits', async () => {
    const cluster = await openCluster({ slots: 1 });
    const { runs, call, hold } = await withClerk(cluster);
    const [release, cancel] = [hold('first'), new AbortController()];
    const first = call('write', 'first');
    await expect.poll(() => runs.size).toBe(1);
    const second = call('write', 'second', cancel.signal);
    const status = () => cluster.api.workers.status();
    await expect
      .poll(status)
      .toMatchObject({ queue: { depth: 1 }, workers: [{ slots: 1, running: 1, token: 'rack' }] });
    cancel.abort();
    await expect.poll(status).toMatchObject({ queue: { depth: 0 } });
    release();
    await Promise.all([first, second, call('write', 'third')]);
    expect([...runs.keys()]).toEqual(['first', 'third']);
  });
});

describe.skipIf(lacks('redis-server'))("a worker's packages", () => {
  test('are the installed files, links included, and an update is tried there and used at once', async () => {
    const { installRemote, call, api, workers } = await openCluster();
    const version = (text: string) => {
      const dir = tempDir({ ...script({ version: text }), 'deep/version.txt': text });
      symlinkSync('deep/version.txt', join(dir, 'link.txt'));
      return dir;
    };
    const read = async () => dataOf(await call('demo__read', { code: 'output = {"v": open("link.txt").read()}' })).v;
    await installRemote(version('1.0.0'));
    expect(await Promise.all([read(), read()])).toEqual(['1.0.0', '1.0.0']);
    expect(cachedIn(workers[0]?.home)).toHaveLength(1);
    await api.plugins.install(version('2.0.0'));
    expect(await read()).toBe('2.0.0');
    const broken = tempDir({ ...script({ version: '3.0.0' }), 'main.py': 'def (' });
    await expect(api.plugins.install(broken)).rejects.toThrow('SyntaxError');
    expect(await read()).toBe('2.0.0');
  });

  test('are refused if they have changed since the install', async () => {
    const { installRemote, call, api, workers } = await openCluster();
    await installRemote(script());
    appendFileSync(join((await api.plugins.info('demo')).folders.package, 'main.py'), '# changed');
    expect(await call('demo__read')).toMatchObject({ error: { code: 'CHECKSUM_MISMATCH' } });
    expect(cachedIn(workers[0]?.home)).toEqual([]);
  });

  test('are kept to the 32 that were used last', async () => {
    const { installRemote, call, workers } = await openCluster();
    const old = Array.from({ length: 32 }, (_, index) => `${index}`.padStart(64, '0'));
    const packages = join(workers[0]?.home ?? '', 'worker/packages');
    for (const [index, digest] of old.entries()) {
      writeFiles(packages, { [`${digest}/main.py`]: '', [`${digest}.size`]: '0' });
      utimesSync(join(packages, `${digest}.size`), index, index);
    }
    await installRemote(script());
    await call('demo__read');
    expect(cachedIn(workers[0]?.home).sort()).toEqual([...old.slice(1), expect.any(String)]);
  });
});
