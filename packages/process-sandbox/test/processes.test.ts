import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';
import { isSleeping, linesOf, node, processesWith, run, sandboxWith, shell, sleeper, startHost } from './support.ts';

describe.for([
  { name: 'unconfined', jail: undefined },
  { name: 'jailed', jail: {} },
])('a process that runs $name', ({ jail }) => {
  const it = test.skipIf(process.platform !== 'linux' || (jail && lacks('bwrap')));

  it('gets exactly its variables, arguments and folder', async () => {
    const cwd = tempDir();
    const env = { GREETING: 'héllo\n"$HOME" --bind', 'odd.name-1': '', constructor: 'text' };
    const spec = node('console.log(JSON.stringify([process.env, process.argv.slice(1), process.cwd()]))', { cwd, env });
    const { stdout } = await run(sandboxWith({ jail }), { ...spec, args: [...spec.args, 'a b', '', '$(id)'] });
    expect(JSON.parse(stdout)).toEqual([env, ['a b', '', '$(id)'], cwd]);
  });

  it.runIf(jail)('lets its caller work once while the jail is set up', async () => {
    let calls = 0;
    const { stdout } = await run(sandboxWith({ jail }), shell('echo started', { whileStarting: () => calls++ }));
    expect([stdout, calls]).toEqual(['started', 1]);
  });

  it('says how it ended', async () => {
    const sandbox = sandboxWith({ jail });
    expect(await run(sandbox, shell('exit 3'))).toMatchObject({ code: 3, description: 'exited with code 3' });
    expect(await run(sandbox, shell('kill -9 $$'))).toMatchObject({ code: null, description: 'was ended by SIGKILL' });
  });

  it('keeps its last output for a reader that comes after its exit', async () => {
    const running = await sandboxWith({ jail }).spawn(
      shell('head -c 70000 /dev/zero; echo bye >&3', { channel: true }),
    );
    await running.exited;
    expect(await text(running.stdout)).toHaveLength(70_000);
    expect(await text(running.channel!)).toBe('bye\n');
  });

  it('delivers 900 kB printed just before its exit', async () => {
    const { stdout } = await run(sandboxWith({ jail }), shell('head -c 900000 /dev/zero'));
    expect(stdout).toHaveLength(900_000);
  });

  it('talks both ways on its channel', async () => {
    const spec = shell('read word <&3; echo "got $word" >&3', { channel: true });
    const { channel } = await sandboxWith({ jail }).spawn(spec);
    channel!.write('ping\n');
    expect(await linesOf(channel!)()).toBe('got ping');
  });

  it('is never blocked by a flood on stderr, of which a bounded part is kept', async () => {
    const lines: string[] = [];
    const spec = shell('head -c 262144 /dev/zero >&2; printf "\\nlast" >&2; echo answer', {
      onStderr: (line) => lines.push(line),
    });
    const { stdout, stderr } = await run(sandboxWith({ jail }), spec);
    expect([stdout, stderr.length, stderr[0], stderr.slice(-4)]).toEqual(['answer', 8193, '…', 'last']);
    expect(lines.map((line) => line.length)).toEqual([8193, 4]);
  });

  it('drops what is written to it after it has gone', async () => {
    const running = await sandboxWith({ jail }).spawn(shell('exit 0', { channel: true }));
    running.stdin.write(Buffer.alloc(1_000_000));
    await running.exited;
    running.stdin.write('late');
    await new Promise((resolve) => running.channel!.write('late', resolve));
    expect(await running.stop()).toMatchObject({ code: 0 });
  });

  it('takes a sleeper that holds its stdout along when it exits', async () => {
    const sleep = sleeper();
    expect(await run(sandboxWith({ jail }), shell(`${sleep} & echo result`))).toMatchObject({ stdout: 'result' });
    await expect.poll(() => processesWith(sleep)).toEqual([]);
  });

  it('ends its output even if a process in another session keeps the pipe open', async () => {
    const sleep = sleeper();
    onTestFinished(() => processesWith(sleep).forEach((pid) => process.kill(pid)));
    const running = await sandboxWith({ jail }).spawn(shell(`setsid ${sleep} & read _; echo result`));
    await expect.poll(() => isSleeping(sleep)).toBe(true);
    running.stdin.end();
    expect(await text(running.stdout)).toBe('result\n');
    await running.exited;
    expect(isSleeping(sleep)).toBe(!jail);
  });

  it('may end by itself when stdin closes', async () => {
    const running = await sandboxWith({ jail }).spawn(shell('cat; exit 7'));
    expect(await running.stop(50_000)).toMatchObject({ code: 7 });
  });

  it('gets SIGTERM behind a launcher, and time to act on it', async () => {
    const server = 'trap "echo saved; exit" TERM; echo ready; while :; do sleep 0.05; done';
    const running = await sandboxWith({ jail }).spawn(shell(`trap : TERM; sh -c '${server}'; exit 5`));
    const nextLine = linesOf(running.stdout);
    await nextLine();
    expect(await running.stop(4000)).toMatchObject({ code: 5 });
    expect(await nextLine()).toBe('saved');
  });

  it('is killed with descendants that ignore SIGTERM, even in another session', async () => {
    const [near, far] = [sleeper(), sleeper()];
    const running = await sandboxWith({ jail }).spawn(shell(`trap "" TERM; ${near} & setsid ${far} & wait`));
    await expect.poll(() => isSleeping(near) && isSleeping(far)).toBe(true);
    const exits = await Promise.all([running.stop(100), running.stop(100)]);
    expect(exits).toMatchObject([{ signal: 'SIGKILL' }, { signal: 'SIGKILL' }]);
    await expect.poll(() => [...processesWith(near), ...processesWith(far)]).toEqual([]);
  });

  it('ends with its sandbox, even while it is still starting', async () => {
    const sandbox = sandboxWith({ jail });
    const starting = sandbox.spawn(shell(sleeper()));
    await sandbox.close();
    expect(await (await starting).exited).toMatchObject({ signal: 'SIGKILL' });
    await expect(sandbox.spawn(shell('true'))).rejects.toMatchObject({ code: 'START_FAILED' });
  });

  it('dies with a host that gets SIGKILL', async () => {
    const sleep = sleeper();
    const spec = shell(`trap "" TERM HUP; ${sleep} & echo ready; wait`);
    const { host, nextLine } = startHost({ access: { read: [], write: [] }, stateDir: tempDir(), jail, spec });
    expect(await nextLine()).toBe('ready');
    host.kill('SIGKILL');
    await once(host, 'exit');
    await expect.poll(() => processesWith(sleep)).toEqual([]);
  });

  it('is refused with the folders searched when its command is missing', async () => {
    const spec = shell('', { command: 'uvx', env: { PATH: '/no/such:/nor/this' } });
    await expect(sandboxWith({ jail }).spawn(spec)).rejects.toMatchObject({
      code: 'COMMAND_NOT_FOUND',
      message: 'The command "uvx" was not found in /no/such, /nor/this.',
    });
  });

  it('fails alone when its interpreter is missing', async () => {
    const command = join(tempDir({ server: '#!/no/such/python\n' }), 'server');
    chmodSync(command, 0o755);
    const sandbox = sandboxWith({ jail });
    await expect(sandbox.spawn(shell('', { command }))).rejects.toMatchObject({
      code: jail ? 'COMMAND_NOT_FOUND' : 'START_FAILED',
    });
    expect(await run(sandbox, shell('echo fine'))).toMatchObject({ stdout: 'fine' });
  });

  it.for([
    [{ env: { TOKEN: 'hunter2\0more' } }, 'The variable "TOKEN" holds a NUL character.'],
    [{ env: { 'A=B': 'hunter2' } }, 'The variable "A=B" has a name that no variable can have.'],
    [{ env: { BIG: 'x'.repeat(140_000) } }, 'The variable "BIG" is longer than the 128 KiB that the system allows.'],
    [{ args: ['hunter2\0'] }, 'Argument 1 holds a NUL character.'],
    [{ cwd: '/no/such' }, 'The working folder /no/such does not exist.'],
  ] as const)('is refused for what no process can start with, and no value is quoted (%#)', async ([bad, message]) => {
    await expect(sandboxWith({ jail }).spawn(shell('', bad))).rejects.toMatchObject({ code: 'START_FAILED', message });
  });
});
