import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { tempDir } from './files.ts';
import { TEST_ENV } from './host.ts';

export const CLI = fileURLToPath(new URL('../../apps/cli/dist/bin/cli.cjs', import.meta.url));

/** The built CLI, with a home and a working folder of its own, and no terminal. `prefix` is a command that runs it. */
export function openCli(env: Record<string, string> = {}, prefix: string[] = []) {
  const cwd = tempDir();
  const home = env.PLUGYARD_HOME ?? join(tempDir(), 'home');
  const [program, ...leading] = [...prefix, process.execPath, CLI];
  const start = (args: string[]) =>
    spawn(program, [...leading, ...args], { cwd, env: { ...TEST_ENV, PLUGYARD_HOME: home, ...env } });

  async function pipe(stdin: string, ...args: string[]) {
    const child = start(args);
    child.stdin.on('error', () => {}).end(stdin);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { code: code as number | null, stdout, stderr };
  }

  return {
    cwd,
    home,
    start,
    pipe,
    run: (...args: string[]) => pipe('', ...args),
    /** Runs with `--json`, and gives the one value that it printed. */
    json: async (...args: string[]) => JSON.parse((await pipe('', ...args, '--json')).stdout),
  };
}

/** Runs `plugyard serve` on a free port until the test ends. Gives its process, and the addresses that it printed. */
export async function startServing(cli: ReturnType<typeof openCli>, ...flags: string[]) {
  const child = cli.start(['serve', '--port', '0', '--json', ...flags]);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  child.stderr.resume();
  const [printed] = await once(child.stdout, 'data');
  return { child, ...(JSON.parse(String(printed)) as { url: string; page: string; api: string; mcp: string }) };
}
