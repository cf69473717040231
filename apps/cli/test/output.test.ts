import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { CLI, openCli } from '../../../test/support/cli.ts';
import { lacks } from '../../../test/support/programs.ts';

/** Runs a command on a pipe that is full and does not block, as another program in a pipeline can leave it. */
const ON_A_FULL_PIPE = `
import os, subprocess, sys
reader, writer = os.pipe()
os.set_blocking(writer, False)
filled = os.write(writer, bytes(1 << 20))
child = subprocess.Popen(sys.argv[1:], stdout=writer)
os.close(writer)
try: child.wait(1)
except subprocess.TimeoutExpired: pass
sys.stdout.buffer.write(os.fdopen(reader, 'rb').read()[filled:])
sys.exit(child.wait())
`;

test.skipIf(process.platform === 'win32' || lacks('python3'))(
  'a command waits for a full pipe, and loses nothing',
  async () => {
    const plain = await openCli().run('--help');
    expect(plain.stdout).toContain('Usage: plugyard');
    expect(await openCli({}, ['python3', '-c', ON_A_FULL_PIPE]).run('--help')).toEqual(plain);
  },
);

test('a reader that has left is no error', async () => {
  const child = openCli().start(['plugins', 'list']);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});

test.skipIf(process.platform === 'win32')('a file that cannot be written to fails the command', async () => {
  const result = await openCli({}, ['sh', '-c', '"$@" 1<"$0"', CLI]).run('plugins', 'list');
  expect(result.code).toBe(1);
});

test('a pipe gets colours only with FORCE_COLOR', async () => {
  const plain = await openCli().run('plugins', 'search');
  const coloured = await openCli({ FORCE_COLOR: '1' }).run('plugins', 'search');
  expect(coloured.stdout).not.toBe(plain.stdout);
  expect(stripVTControlCharacters(coloured.stdout)).toBe(plain.stdout);
});
