import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, probeJail } from '@plugyard/process-sandbox';
import { describe, expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { linesOf, run, sandboxWith, shell } from './support.ts';

const python = (script: string) =>
  shell('', { command: 'python3', args: ['-uc', script], env: { PATH: process.env.PATH! } });

describe.skipIf(lacks('bwrap') || lacks('python3'))('the limits of a jail', () => {
  test('end a runaway alone, and leave a process whose forks share their memory', async () => {
    const sandbox = sandboxWith({ jail: {}, memoryLimitMb: 150 });
    const modest = await sandbox.spawn(
      python('import os\nkept = b"x" * 50_000_000\nos.fork(); os.fork()\nprint("ready")\nos.read(0, 1)'),
    );
    await linesOf(modest.stdout)();
    const runaway = await run(sandbox, python('import time\nkept = b"x" * 250_000_000\ntime.sleep(300)'));
    expect(runaway.description).toBe('went over its 150 MB of memory');
    expect(await modest.stop(50_000)).toMatchObject({ code: 0 });
  });

  test.for(['/tmp', '/dev/shm', '~'])('count the files in %s as memory', async (folder) => {
    const spec = shell(`head -c 40000000 /dev/zero > ${folder}/big; sleep 300`, { env: { HOME: tempDir() } });
    const { description } = await run(sandboxWith({ jail: {}, memoryLimitMb: 20 }), spec);
    expect(description).toBe('went over its 20 MB of memory');
  });

  test('allow no new user namespace', async () => {
    const { stderr } = await run(sandboxWith({ jail: {} }), shell('unshare --user true'));
    expect(stderr).toContain('Function not implemented');
  });

  test('close the kernel keyring', async () => {
    // With no valid operation, an open keyctl would answer EOPNOTSUPP.
    const spec = python(`import ctypes, errno
ctypes.CDLL(None, use_errno=True).syscall(${process.arch === 'x64' ? 250 : 219}, 9999)
print(errno.errorcode[ctypes.get_errno()])`);
    expect((await run(sandboxWith({ jail: {} }), spec)).stdout).toBe('ENOSYS');
  });
});

/** A folder with a `bwrap` that counts its runs and then does as `script` says. */
function standIn(script: string) {
  const dir = tempDir();
  writeFiles(dir, { bwrap: `#!/bin/sh\necho run >> ${dir}/runs\n${script}\n` });
  chmodSync(join(dir, 'bwrap'), 0o755);
  return dir;
}

describe.skipIf(lacks('bwrap'))('the probe', () => {
  test('finds a working jail', async () => {
    expect(await probeJail()).toMatchObject({ available: true, bwrapPath: expect.stringMatching(/\/bwrap$/) });
  });

  test('says how to get bubblewrap', async () => {
    expect(await probeJail({ searchPath: tempDir() })).toEqual({
      available: false,
      cause: 'bubblewrap is not installed.',
      cure: expect.stringContaining('apt install bubblewrap'),
    });
  });

  test.for([
    ['setting up uid map: Permission denied', /AppArmor/, /bwrap-userns-restrict/],
    ['loopback: Failed RTM_NEWADDR: Operation not permitted', /AppArmor/, /bwrap-userns-restrict/],
    ['No permissions to create new namespace, likely because', /user namespaces/, /max_user_namespaces/],
    ['Creating new namespace failed: Operation not permitted', /user namespaces/, /seccomp=unconfined/],
    ['something new', /something new/, /bubblewrap works here/],
  ] as const)('names cause and cure for "%s", as a launch does, and runs once', async ([said, cause, cure]) => {
    const searchPath = standIn(`echo "bwrap: ${said}" >&2; exit 1`);
    const [message, hint] = [expect.stringMatching(cause), expect.stringMatching(cure)];
    await probeJail({ searchPath });
    expect(await probeJail({ searchPath })).toEqual({ available: false, cause: message, cure: hint });
    expect(readFileSync(join(searchPath, 'runs'), 'utf8')).toBe('run\n');
    for (const network of [undefined, 'host'] as const) {
      const launch = sandboxWith({ jail: { searchPath, network } }).spawn(shell('true'));
      await expect(launch).rejects.toMatchObject({ code: 'SANDBOX_UNAVAILABLE', message, hint });
    }
  });

  test('fails in a container where only a fresh /proc is refused', async () => {
    const searchPath = standIn(`case "$*" in *--unshare-pid*)
      echo '{ "child-pid": 1 }' >&5; echo "bwrap: Can't mount proc on /newroot/proc: Operation not permitted" >&2; exit 1
      esac; exec ${findProgram('bwrap', process.env)} "$@"`);
    expect(await probeJail({ searchPath })).toMatchObject({
      cause: expect.stringContaining('container'),
      cure: expect.stringContaining('systempaths=unconfined'),
    });
  });

  test('sees bubblewrap start nothing when its options never arrive', async () => {
    const searchPath = standIn(`exec ${findProgram('bwrap', process.env)} "$@" 4</dev/null`);
    expect(await probeJail({ searchPath })).toMatchObject({ cause: expect.stringContaining('requires --unshare-uts') });
  });

  test('is not fooled by a plugin that prints what bubblewrap would', async () => {
    const spec = shell('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1');
    expect(await run(sandboxWith({ jail: {} }), spec)).toMatchObject({ description: 'exited with code 1' });
  });
});
