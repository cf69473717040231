import { spawnSync } from 'node:child_process';
import { closeSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { serve } from '../../../test/support/loopback.ts';
import { lacks } from '../../../test/support/programs.ts';
import { giveTo, isSleeping, NOBODY, node, processesWith, procFile, shell, sleeper, startHost } from './support.ts';

const users = [{ name: 'the current user', uid: undefined as number | undefined }];
// A Node under root's home folder is out of another user's reach. CI skips no test, so there it must not be.
const canRunNode = (uid: number) => !spawnSync(process.execPath, ['--version'], { uid }).error;
if (process.getuid?.() === 0 && (process.env.CI === 'true' || canRunNode(NOBODY))) {
  users.push({ name: 'an ordinary user', uid: NOBODY });
}

describe.skipIf(lacks('bwrap')).for(users)('in the jail of a host that runs as $name, a process', ({ uid }) => {
  function start(job: object) {
    const home = tempDir({ secret: 'marker', 'data/saved': 'marker' });
    giveTo(uid, home);
    const heldFile = openSync(join(home, 'secret'), 'r');
    onTestFinished(() => closeSync(heldFile));
    const options = { access: { read: [], write: [join(home, 'data')] }, stateDir: join(home, 'state') };
    const { spec } = job as { spec: object };
    const full = { ...options, jail: { hidden: [home] }, ...job, spec: { ...spec, cwd: home } };
    return { home, ...startHost(full, { uid, heldFile }) };
  }

  test("sees only its own files, writes as the host's user, and inherits no open file", async () => {
    const { home, nextLine } = start({ spec: shell('touch data/new; echo *; readlink /proc/self/fd/40') });
    expect([await nextLine(), await nextLine()]).toEqual(['data', '/dev/null']);
    expect(statSync(join(home, 'data/new')).uid).toBe(uid ?? process.getuid?.());
  });

  test('has no capability, no terminal, no writable kernel setting and no other process in sight', async () => {
    const { nextLine } = start({
      spec: shell(`echo $(awk '/^(Cap|NoNewPrivs|Seccomp:)/ { print $2 + 0 }' /proc/self/status)
        (: </dev/tty) 2>/dev/null && echo terminal
        [ -w /proc/sys/kernel/core_pattern ] && echo setting
        kill -0 ${process.pid} 2>/dev/null && echo host
        echo /proc/[0-9]*`),
    });
    expect([await nextLine(), await nextLine()]).toEqual(['0 0 0 0 0 1 2', '/proc/1 /proc/2']);
  });

  test('has its variables in no command line, and in the environment of no process but its own', async () => {
    const [sleep, secret] = [sleeper(), `secret-${process.pid}`];
    start({ spec: shell(`exec ${sleep}`, { env: { TOKEN: secret } }) });
    await expect.poll(() => isSleeping(sleep)).toBe(true);
    expect(processesWith(secret)).toEqual([]);
    const environments = processesWith(sleep).map((pid) => [procFile(pid, 'comm'), procFile(pid, 'environ')]);
    expect(environments.toSorted(([a], [b]) => a!.localeCompare(b!))).toEqual([
      ['bwrap\n', ''],
      ['bwrap\n', ''],
      ['sleep\n', expect.stringContaining(secret)],
    ]);
  });

  test('dies with the host, even in a session of its own', async () => {
    const sleep = sleeper();
    const { host } = start({ spec: shell(`setsid ${sleep} & wait`) });
    await expect.poll(() => isSleeping(sleep)).toBe(true);
    host.kill('SIGKILL');
    await expect.poll(() => processesWith(sleep)).toEqual([]);
  });

  test('reaches a granted server and no other, and has its own port published', async () => {
    const granted = await serve((_, response) => response.end('granted'));
    const other = await serve((_, response) => response.end('other'));
    const { nextLine } = start({
      granted: [`127.0.0.1:${granted.port}`],
      spec: node(`import http from 'node:http';
        for (const url of ${JSON.stringify([granted.url, other.url])})
          console.log(await fetch(url).then((response) => response.text(), (error) => error.cause.code));
        http.createServer((_, response) => response.end('inside')).listen(0, '127.0.0.1');`),
    });
    expect([await nextLine(), await nextLine()]).toEqual(['granted', 'ECONNREFUSED']);
    let report = JSON.parse(await nextLine());
    while (!report.published) report = JSON.parse(await nextLine());
    expect(await (await fetch(`http://127.0.0.1:${report.port}`)).text()).toBe('inside');
  });

  test('ends when it goes over its memory', async () => {
    const spec = node('globalThis.kept = Buffer.alloc(200e6, 1); setInterval(() => {}, 1000)');
    expect(await start({ memoryLimitMb: 100, spec }).nextLine()).toBe('went over its 100 MB of memory');
  });
});
