import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { launchFor } from '../../../test/support/launch.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import { runtimeWith } from './script.ts';

async function selfCheck(entry: string, source: string, others = {}) {
  const manifest = mosaelManifest({ runtime: { kind: 'process', entry } });
  const { launch } = await launchFor({ 'mosael.plugin.json': manifest, [entry]: source, ...others });
  launch.env.DATA = launch.dataDir;
  const plugin = await runtimeWith().start(launch, new AbortController().signal);
  onTestFinished(() => plugin.stop());
  return { problem: await plugin.selfCheck?.(), written: readdirSync(launch.dataDir) };
}

test('the self-check runs none of the plugin, and takes a byte-order mark and CRLF', async () => {
  const python = '\uFEFFimport os\r\nopen(os.environ["DATA"] + "/ran", "w")\r\n';
  const node = `import fs from 'node:fs'; fs.writeFileSync(process.env.DATA + '/ran', '');`;
  const clean = { problem: undefined, written: [] };
  expect(await selfCheck('main.py', python, { 'sitecustomize.py': python })).toEqual(clean);
  expect(await selfCheck('main.mjs', node)).toEqual(clean);
});

test.each([
  ['main.py', 'x = 1\nprint "hi"\n', /^main\.py does not compile:\n +File "main\.py", line 2\n.*SyntaxError/s],
  ['main.mjs', '\nlet = = 1;', /^main\.mjs does not compile:\nmain\.mjs:2\n.*SyntaxError[^\n]*$/s],
])('a syntax error in %s is given with its line', async (entry, source, message) => {
  expect((await selfCheck(entry, source)).problem?.message).toMatch(message);
});

test.each([
  [
    'main.py',
    'import json\nimport helper',
    { 'helper.py': '\nimport no_such_module.part' },
    "helper.py:2: No module named 'no_such_module'",
  ],
  ['main.py', '"""Docs."""\ndef f(): print(1)\nfrom gone import thing', {}, "main.py:3: No module named 'gone'"],
  [
    'main.mjs',
    "import './lib.mjs';",
    { 'lib.mjs': "import 'no-such-package';" },
    "'no-such-package' imported from lib.mjs",
  ],
  ['main.js', "'use strict';\r\n// Docs.\r\nconst { a } = require('./gone');", {}, "Cannot find module './gone'"],
])('a missing import in %s is found', async (entry, source, others, message) => {
  expect((await selfCheck(entry, source, others)).problem?.message).toContain(message);
});

test.each([
  ['main.py', 'try:\n  import gone\nexcept ImportError:\n  pass\ndef later():\n  import gone', {}],
  ['main.py', 'import prepare\nimport vendored', { 'prepare.py': 'import sys\nsys.path += ["vendor"]' }],
  ['main.py', 'import own', { 'own/__init__.py': 'from . import part', 'ast.py': 'raise SystemExit(1)' }],
  ['main.js', "try {\nrequire('gone');\n} catch {}\nprocess.exit(1);", {}],
  ['main.mjs', "await import('gone').catch(() => process.exit(1));", {}],
])('an import in %s that may well work is no fault', async (entry, source, others) => {
  expect((await selfCheck(entry, source, others)).problem).toBeUndefined();
});
