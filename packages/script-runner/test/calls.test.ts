import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deferred, type Progress, Scope } from '@plugyard/core';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { dataOf, errorOf, manualClock, py, runtimeWith, startScript } from './script.ts';

describe('a call', () => {
  test('gets the tool, the input and the locale, in the folder of the entry', async () => {
    const script = py('answer({"request": request, "cwd": os.getcwd()})');
    const { call, launch } = await startScript(script, { entry: 'tools/main.py', launch: { locale: 'zh' } });
    expect(dataOf(await call({ n: 1 }))).toEqual({
      request: { tool: 'run', input: { n: 1 }, locale: 'zh' },
      cwd: join(launch.packageDir, 'tools'),
    });
  });

  test('is the first thing to run any code: starting and listing do not', async () => {
    const { plugin, spawned } = await startScript('raise SystemExit(1)');
    expect((await plugin.listTools(new AbortController().signal)).map(({ name }) => name)).toEqual(['run', 'flow']);
    expect(spawned).toEqual([]);
  });

  test("sees the launch's variables and its own two, and none of the host's", async () => {
    const { call, launch } = await startScript(py('answer(dict(os.environ))'), {
      launch: { env: { LANG: 'C.UTF-8' } },
    });
    const names = Object.keys(dataOf(await call())).filter((name) => name !== 'PWD');
    expect(names.sort()).toEqual(
      [...Object.keys(launch.env), 'MOSAEL_PLUGIN_CANCEL_FILE', 'MOSAEL_PLUGIN_OUTPUT_DIR'].sort(),
    );
  });

  test('speaks UTF-8 under any locale', async () => {
    const { call } = await startScript(py('answer({"text": input["text"].upper()})'), {
      launch: { env: { LC_ALL: 'POSIX', PYTHONCOERCECLOCALE: '0' } },
    });
    expect(dataOf(await call({ text: 'é季🎉' }))).toEqual({ text: 'É季🎉' });
  });

  test.each(['main.js', 'main.mjs'])("runs %s on the host's Node", async (entry) => {
    const { call } = await startScript('console.log(JSON.stringify({ ok: true, output: { v: process.version } }))', {
      entry,
    });
    expect(dataOf(await call())).toEqual({ v: process.version });
  });

  test('leaves no bytecode in the package', async () => {
    const { call, launch } = await startScript({ 'main.py': py('import helper; answer({})'), 'helper.py': '' });
    dataOf(await call());
    expect(readdirSync(launch.packageDir)).not.toContain('__pycache__');
  });

  test('succeeds although a child still holds stdout, and a large input goes unread', async () => {
    const { call } = await startScript(`import subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
print('{"ok": true, "output": {"done": true}}')`);
    expect(dataOf(await call({ unread: 'x'.repeat(2_000_000) }))).toEqual({ done: true });
  });

  test('that crashes shows the end of stderr without signatures, and the next one works', async () => {
    const { call, seen } = await startScript(
      py('assert not input, "https://a.example/f?sign=S3CRET failed"\nanswer({})'),
    );
    const { code, message } = errorOf(await call({ crash: true }));
    expect(code).toBe('SCRIPT_CRASHED');
    expect(message).toMatch(/exited with code 1.*AssertionError: https:\/\/a.example\/f\?… failed/s);
    expect(seen.logs.join()).toContain('AssertionError');
    expect(seen.logs.join()).not.toContain('S3CRET');
    expect(dataOf(await call())).toEqual({});
  });

  test('fails on a non-zero exit whatever it printed, and keeps its state', async () => {
    const { call } = await startScript(py('answer({}, state={"T": "new"}); sys.exit(3)'));
    expect(await call()).toMatchObject({ result: { error: { code: 'SCRIPT_CRASHED' } }, state: { T: 'new' } });
  });
});

test('an entry that leads out of the package is refused at the start', async () => {
  const { launch } = await startScript('');
  symlinkSync(join(tempDir({ 'other.py': '' }), 'other.py'), join(launch.packageDir, 'link.py'));
  const plugin = { ...launch.plugin, runtime: { kind: 'script', entry: 'link.py' } } as const;
  await expect(runtimeWith().start({ ...launch, plugin }, new AbortController().signal)).rejects.toMatchObject({
    code: 'FILE_MISSING',
  });
});

describe('the output folder', () => {
  test('holds the placed files, and lives until the scope closes', async () => {
    const { call, launch } = await startScript(py('answer({"read": open(input["file"]).read(), "out": out})'));
    const scope = new Scope();
    const placeFiles = async (dir: string) => {
      writeFileSync(join(dir, 'in.txt'), 'placed');
      return { file: join(dir, 'in.txt') };
    };
    const { read, out } = dataOf(await call({ file: 'asset-1' }, { scope, placeFiles }));
    expect([read, existsSync(out)]).toEqual(['placed', true]);
    await scope.close();
    expect(readdirSync(launch.scratchDir)).toEqual([]);
  });

  test('goes, and the script never runs, when the files cannot be placed', async () => {
    const { call, plugin, launch, spawned } = await startScript('');
    const scope = new Scope();
    await expect(call({}, { scope, placeFiles: () => Promise.reject(new Error('No such asset.')) })).rejects.toThrow(
      'No such asset.',
    );
    await scope.close();
    await plugin.stop();
    expect([spawned, readdirSync(launch.scratchDir)]).toEqual([[], []]);
  });
});

describe('ending a call early', () => {
  const HANG = py('print("working", file=sys.stderr, flush=True); time.sleep(300)');

  test.each(['TIMED_OUT', 'CANCELLED', 'PLUGIN_STOPPED'] as const)(
    '%s ends the process and shows stderr',
    async (code) => {
      const [clock, controller] = [manualClock(), new AbortController()];
      const { call, plugin, seen, alive } = await startScript(HANG, { runtime: runtimeWith(clock) });
      const reply = call({}, { timeoutMs: 60_000, signal: controller.signal });
      await expect.poll(() => seen.logs).toContain('debug: working');
      if (code === 'TIMED_OUT') clock.fire(60_000);
      else if (code === 'CANCELLED') controller.abort();
      else await plugin.stop();
      expect(errorOf(await reply)).toMatchObject({ code, message: expect.stringContaining('working') });
      expect(alive()).toEqual([]);
    },
  );

  test('nothing runs for a call that is already cancelled, or of a stopped plugin', async () => {
    const { call, plugin, spawned } = await startScript(HANG);
    expect(errorOf(await call({}, { signal: AbortSignal.abort() })).code).toBe('CANCELLED');
    await plugin.stop();
    expect(errorOf(await call()).code).toBe('PLUGIN_STOPPED');
    expect([spawned, await plugin.ended]).toEqual([[], { kind: 'stopped' }]);
  });

  test('a plugin that has all 32 turns holds up no other', async () => {
    const runtime = runtimeWith();
    const [hog, other] = [
      await startScript(py('answer({})'), { runtime }),
      await startScript(py('answer({})'), { runtime }),
    ];
    const gate = deferred<never>();
    const held = Promise.allSettled(Array.from({ length: 33 }, () => hog.call({}, { placeFiles: () => gate.promise })));
    expect(dataOf(await other.call({}))).toEqual({});
    gate.reject(new Error('Make way.'));
    await held;
  });

  test('calls past the 32nd wait their turn with no timer running, and can be cancelled there', async () => {
    const clock = manualClock();
    const { call } = await startScript(py('answer({})'), { runtime: runtimeWith(clock) });
    const [gate, controller] = [deferred<never>(), new AbortController()];
    let placing = 0;
    const placeFiles = () => {
      placing++;
      return gate.promise;
    };
    const blockers = Promise.allSettled(Array.from({ length: 32 }, () => call({}, { placeFiles })));
    const cancelled = call({}, { placeFiles, signal: controller.signal });
    const queued = call({}, { timeoutMs: 7 });
    await expect.poll(() => placing).toBe(32);
    controller.abort();
    expect(errorOf(await cancelled).code).toBe('CANCELLED');
    clock.fire(7);
    gate.reject(new Error('Make way.'));
    await blockers;
    expect([dataOf(await queued), placing]).toEqual([{}, 32]);
  });
});

describe('a streaming tool', () => {
  test('reports progress, skips noise, and its last answer outranks the exit code', async () => {
    const { call } = await startScript(
      py(`say({"event": "progress", "progress": 0.5, "message": "half"})
print("noise {")
answer({"n": 1})
say({"event": "progress", "progress": 7, "message": "x" * 300})
print("y" * 4_100_000)
answer({"n": 2})
say({"event": "log", "ok": False})
sys.exit(1)`),
    );
    const progress: Progress[] = [];
    expect(dataOf(await call({}, { tool: 'flow', onProgress: (each) => progress.push(each) }))).toEqual({ n: 2 });
    expect(progress).toEqual([
      { fraction: 0.5, message: 'half' },
      { fraction: 1, message: `${'x'.repeat(199)}…` },
    ]);
  });

  const WINDS_UP = py(`say({"ok": False, "error": "not done yet", "state": {"T": "new"}})
say({"event": "progress"})
while not os.path.exists(os.environ["MOSAEL_PLUGIN_CANCEL_FILE"]): time.sleep(0.01)
with open(input["note"], "w") as note: note.write(str(os.path.isdir(out)))
time.sleep(300)`);

  test.each(['the grace', 'a stop'])(
    'answers a cancel at once, with its state, and winds up until %s ends it',
    async (end) => {
      const [clock, controller, scope] = [manualClock(), new AbortController(), new Scope()];
      const { call, plugin, launch, alive } = await startScript(WINDS_UP, { runtime: runtimeWith(clock) });
      const note = join(launch.dataDir, 'note');
      const reply = await call(
        { note },
        { tool: 'flow', scope, signal: controller.signal, onProgress: () => controller.abort() },
      );
      expect(reply).toMatchObject({ result: { error: { code: 'CANCELLED' } }, state: { T: 'new' } });
      await scope.close();
      await expect.poll(() => readFileSync(note, 'utf8')).toBe('True');
      expect(alive()).toHaveLength(1);

      if (end === 'a stop') await plugin.stop();
      else clock.fire(30_000);
      await expect.poll(() => [alive(), readdirSync(launch.scratchDir)]).toEqual([[], []]);
    },
  );

  test('hands over each state as it is printed, during its grace too', async () => {
    const { call } = await startScript(
      py(`say({"ok": False, "state": {"A": "1"}})
while not os.path.exists(os.environ["MOSAEL_PLUGIN_CANCEL_FILE"]): time.sleep(0.01)
say({"ok": False, "state": {"B": "2"}})`),
    );
    const [controller, states] = [new AbortController(), [] as object[]];
    const onState = (state: object) => states.push(state) && controller.abort();
    const reply = await call({}, { tool: 'flow', signal: controller.signal, onState });
    await reply.windUp;
    expect([reply.state, states]).toEqual([{ A: '1' }, [{ A: '1' }, { B: '2' }]]);
  });

  test('keeps an early state that its last answer does not repeat', async () => {
    const { call } = await startScript(py('say({"ok": False, "state": {"A": "1"}}); answer({}, state={"B": "2"})'));
    expect((await call({}, { tool: 'flow' })).state).toEqual({ A: '1', B: '2' });
  });

  test('is told of a timeout through the cancel file too', async () => {
    const clock = manualClock();
    const { call, launch } = await startScript(WINDS_UP, { runtime: runtimeWith(clock) });
    const note = join(launch.dataDir, 'note');
    const reply = await call({ note }, { tool: 'flow', timeoutMs: 9, onProgress: () => clock.fire(9) });
    expect(errorOf(reply).code).toBe('TIMED_OUT');
    await expect.poll(() => existsSync(note)).toBe(true);
  });
});
