import { execFile } from 'node:child_process';
import { Readable } from 'node:stream';

const TIMEOUT_MS = 60_000;

interface Options {
  /** Goes to stdin, where other processes cannot read it as they can a command line. */
  input?: string | Readable;
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** Runs a program, with no shell. A failure has words for the owner. */
export function run(
  program: string,
  args: (string | number)[],
  { input, signal, timeoutMs = TIMEOUT_MS }: Options = {},
): Promise<{ stdout: string; stderr: string }> {
  // xdotool decodes text by the locale.
  const env = { ...process.env, LC_ALL: 'C.UTF-8' };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args.map(String), { env, signal, timeout: timeoutMs }, (error, stdout, stderr) =>
      error ? reject(failureOf(program, error.code, stderr)) : resolve({ stdout, stderr }),
    );
    // A program that stops reading has failed, and its exit says why.
    const stdin = child.stdin?.on('error', () => {});
    if (stdin && input instanceof Readable) input.pipe(stdin);
    else stdin?.end(input);
  });
}

export function failureOf(program: string, code: unknown, stderr: string): Error {
  if (code !== 'ENOENT') return new Error(`${program} failed: ${stderr.trim() || 'it did not finish.'}`);
  return new Error(`${program} is not installed. On Debian or Ubuntu: apt install xdotool scrot pulseaudio-utils`);
}
