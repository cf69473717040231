import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createScriptRuntime, findPython } from '@plugyard/script-runner';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { dataOf, errorOf, makeVenv, py, python, startScript } from './script.ts';

const SHIM = `echo run >> "$0.runs"; exec '${python.executable}' "$@"`;

function addProgram(dir: string, name: string, body: string) {
  writeFiles(dir, { [name]: `#!/bin/sh\n${body}\n` });
  chmodSync(join(dir, name), 0o755);
}

function pathWith(programs: Record<string, string>) {
  const PATH = tempDir();
  for (const [name, body] of Object.entries(programs)) addProgram(PATH, name, body);
  return { PATH };
}

test('a placeholder is passed over, and a shim is resolved to its interpreter', async () => {
  expect(await findPython({ env: pathWith({ python3: 'exit 49', python: SHIM }) })).toEqual(python);
});

test('when none works, the error lists what was tried', async () => {
  const env = pathWith({ python3: 'echo "Get it from the store" >&2; exit 49', python: 'echo hello' });
  await expect(findPython({ env })).rejects.toMatchObject({
    code: 'COMMAND_NOT_FOUND',
    message: expect.stringMatching(/python3 \(exit code 49: Get it from the store\), .*python \(it is not Python\)/),
  });
});

test('a cache spares the probe until PATH offers something else, and may be damaged', async () => {
  const env = pathWith({ python: SHIM });
  let saved = '{"python":';
  const cache = { get: () => saved, set: (text: string) => (saved = text) };
  const probes = () => readFileSync(join(env.PATH, 'python.runs'), 'utf8').match(/run/g)?.length;
  await findPython({ env, cache });
  expect([await findPython({ env, cache }), probes()]).toEqual([python, 1]);
  addProgram(env.PATH, 'python3', 'exit 1');
  expect([await findPython({ env, cache }), probes()]).toEqual([python, 2]);
});

test('a call fails without Python, works once it is installed, and probes no more', async () => {
  const env = pathWith({});
  const { call } = await startScript(py('answer({})'), { runtime: createScriptRuntime({ env }) });
  expect(errorOf(await call()).code).toBe('COMMAND_NOT_FOUND');
  addProgram(env.PATH, 'python3', SHIM);
  expect(dataOf(await call())).toEqual({});
  rmSync(join(env.PATH, 'python3'));
  expect(dataOf(await call())).toEqual({});
});

test("a package's .venv is preferred, is probed in the sandbox, and never waits", async () => {
  const { call, launch, spawned, plugin } = await startScript(py('import extra; answer({"extra": extra.N})'));
  const venv = join(launch.packageDir, '.venv');
  makeVenv(venv);
  writeFileSync(join(venv, `lib/python${python.version.replace(/\.\d+$/, '')}/site-packages/extra.py`), 'N = 1');
  for (let count = 0; count < 3; count++) expect(dataOf(await call())).toEqual({ extra: 1 });
  await plugin.stop();
  expect(spawned.map(({ spec }) => spec.command)).toEqual(Array(4).fill(join(venv, 'bin/python')));
});

test("a .venv that does not work is logged, and the host's Python is used", async () => {
  const { call, launch, seen } = await startScript(py('answer({})'));
  addProgram(launch.packageDir, '.venv/bin/python', 'exit 127');
  expect(dataOf(await call())).toEqual({});
  expect(seen.logs).toEqual([expect.stringMatching(/^warn: .*\.venv does not work.*code 127/)]);
});
