import { validate } from '@plugyard/testing';
import { expect, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { lacksUv, openRegistry } from '../../../test/support/servers.ts';
import { scriptPlugin } from './support.ts';

const FILES = {
  ...scriptPlugin(`import os, sys
from typing import TYPE_CHECKING
sys.path.append("vendor")
import copied
from parts import run
if TYPE_CHECKING:
    import only_types
try:
    import faster
except ImportError:
    pass`),
  'parts/__init__.py': 'from .work import run',
  'parts/work.py': 'def run():\n    try:\n        import greeting\n    except Exception:\n        pass',
  'vendor/copied.py': '',
  'tests/test_all.py': 'import pytest',
  '.venv/pyvenv.cfg': '',
  '.venv/lib/python3.11/site-packages/greeting.py': '',
};
const FASTER = 'main.py:9 imports faster, which will not be installed. The code seems to allow for that.';

async function check(files: Files, env = TEST_ENV) {
  return (await validate(tempDir(files), { env })).checks.find(({ name }) => name === 'Python imports');
}

test("an import that only the author's .venv satisfies fails, also inside a function", async () => {
  expect(await check(FILES)).toMatchObject({
    status: 'failed',
    detail: `parts/work.py:3 imports greeting, which will not be installed.\n${FASTER}`,
    hint: expect.stringContaining('requirements.txt'),
  });
});

test.skipIf(lacksUv())('it passes once its package is declared', async () => {
  const registry = await openRegistry();
  registry.publishWheel('greeting', '1.0', '');
  const declared = await check({ ...FILES, 'requirements.txt': 'greeting' }, registry.newMachine());
  expect(declared).toMatchObject({ status: 'warning', detail: FASTER });
});
