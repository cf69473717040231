import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Scope } from '@plugyard/core';
import { expect, test } from 'vitest';
import { dataOf, manualClock, py, runtimeWith, startScript } from './script.ts';

type Script = Awaited<ReturnType<typeof startScript>>;

/** Makes the two calls after which interpreters wait, and returns the first one's reply. */
async function warmUp({ call, spawned }: Script, input = {}) {
  await using scope = new Scope();
  const first = await call(input, { scope });
  await call(input, { scope });
  await expect.poll(() => spawned.length).toBe(4);
  return first;
}

test('a host that makes one call starts one process', async () => {
  const { call, spawned } = await startScript(py('answer({})'));
  await call();
  await call({}, { placeFiles: async () => ({}) });
  expect(spawned).toHaveLength(2);
});

test.each<[string, Record<string, string>]>([
  [
    'sees the same interpreter',
    {
      'main.py': py(`import __main__, pickle
class Own: pass
pickle.dumps(Own())
answer({"name": __name__, "file": __file__, "doc": __doc__, "spec": __spec__, "package": __package__,
  "globals": sorted(set(vars(__main__)) - {"__annotations__"}), "loader": type(__loader__).__name__,
  "argv": sys.argv, "orig": getattr(sys, "orig_argv", 0), "path": sys.path, "flags": str(sys.flags), "request": request})`),
    },
  ],
  [
    'reads the same bytes',
    { 'main.py': 'import os; print(\'{"ok": true, "output": {"n": %d}}\' % len(os.read(0, 999)))' },
  ],
  ['gives the same traceback', { 'main.py': 'def fail():\n    raise ValueError("no")\nfail()' }],
  ['gives the same syntax error', { 'main.py': 'x = 1\ndef (:' }],
  [
    'gives the same exit code',
    { 'main.py': 'import atexit, sys\natexit.register(print, "bye", file=sys.stderr)\nsys.exit(7)' },
  ],
  ['reads a marked source file alike', { 'main.py': `\uFEFF${py('answer({"t": "季"})').replaceAll('\n', '\r\n')}` }],
  [
    'lets its own module shadow a standard one',
    { 'main.py': py('import csv\nanswer({"own": csv.OWN})'), 'csv.py': 'OWN = 1' },
  ],
  [
    'lets its own module shadow one that json needs',
    { 'main.py': 'import json', 're.py': 'raise SystemExit("own re")' },
  ],
])('in an interpreter that waited, a script %s', async (_promise, files) => {
  const script = await startScript(files);
  const direct = await warmUp(script);
  expect(await script.call()).toEqual(direct);
  expect(script.spawned.slice(0, 4).map(({ hasExited }) => hasExited)).toEqual([true, true, true, false]);
});

test("none of the package's code runs before its call, and nothing is left after a stop", async () => {
  const script = await startScript({
    'main.py': 'import csv\n',
    'csv.py': 'import os\nwith open(os.environ["RUNS"], "a") as runs: runs.write("x")',
  });
  const runs = join(script.launch.dataDir, 'runs');
  script.launch.env.RUNS = runs;
  await warmUp(script);
  for (const { child } of script.alive()) child.stdin.end();
  await expect.poll(script.alive).toEqual([]);
  expect(readFileSync(runs, 'utf8')).toBe('xx');
  await script.plugin.stop();
  expect(readdirSync(script.launch.scratchDir)).toEqual([]);
});

test('every call has a fresh process and a folder of its own', async () => {
  const { call } = await startScript(py('answer({"out": out, "seen": hasattr(json, "mark")}); json.mark = 1'));
  const answers = [];
  for (let count = 0; count < 6; count++) answers.push(dataOf(await call()));
  expect(new Set(answers.map(({ out }) => out)).size).toBe(6);
  expect(answers.some(({ seen }) => seen)).toBe(false);
});

test('a waiting interpreter that dies costs no call', async () => {
  const script = await startScript(py('answer({})'));
  await warmUp(script);
  await Promise.all(script.alive().map(({ child }) => child.stop(0)));
  expect(dataOf(await script.call())).toEqual({});
});

test('six interpreters wait at most, and they end with their plugin or with time', async () => {
  const clock = manualClock();
  const runtime = runtimeWith(clock);
  const scripts: Script[] = [];
  for (let count = 0; count < 4; count++) {
    const script = await startScript(py('answer({})'), { runtime });
    await warmUp(script);
    scripts.push(script);
  }
  const counts = () => scripts.map(({ alive }) => alive().length);
  await expect.poll(counts).toEqual([0, 2, 2, 2]);
  await scripts[3]?.plugin.stop();
  expect(counts()).toEqual([0, 2, 2, 0]);
  clock.fire(120_000);
  await expect.poll(counts).toEqual([0, 0, 0, 0]);
  await expect.poll(() => scripts.flatMap(({ launch }) => readdirSync(launch.scratchDir))).toEqual([]);
});
