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
