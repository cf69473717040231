import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { tempDir } from './files.ts';
import { TEST_ENV } from './host.ts';

/** An X server of the test's own. Give `env` to the host. Gate on `lacks` for Xvfb, xterm, xdotool and scrot. */
export async function startDisplay(size = '1024x600') {
  const server = start('Xvfb', ['-displayfd', '1', '-screen', '0', `${size}x24`, '-nolisten', 'tcp', '-noreset'], {});
  const [number] = await once(server.stdout, 'data');
  const env = { DISPLAY: `:${String(number).trim()}` };
  const xdotool = (...args: string[]) =>
    execFileSync('xdotool', args, { env: { ...TEST_ENV, ...env }, encoding: 'utf8', timeout: 20_000 });

  return {
    env,
    xdotool,
    /**
     * Opens an xterm over the top left 200 × 100 pixels at least, and gives a function that reads the lines typed into it.
     * With no window manager, keys go to the window under the pointer.
     */
    async openTerminal() {
      const file = join(tempDir(), 'typed');
      const args = ['-u8', '-geometry', '40x10+0+0', '-e', 'sh', '-c', 'cat > "$0"', file];
      start('xterm', args, env);
      xdotool('search', '--sync', '--onlyvisible', '--class', 'xterm');
      await expect.poll(() => existsSync(file)).toBe(true);
      return () => readFileSync(file, 'utf8');
    },
  };
}

/** A sound server of the test's own, whose microphone hears the WAV file in a loop. Gate on `lacks` for pulseaudio and pacat. */
export async function startSoundServer(microphone: string) {
  const dir = tempDir();
  const env = { PULSE_SERVER: `unix:${dir}/socket` };
  const modules = [
    'module-null-sink sink_name=speaker norewinds=1',
    'module-null-sink sink_name=room norewinds=1',
    'module-remap-source source_name=microphone master=room.monitor',
    `module-native-protocol-unix socket=${dir}/socket auth-anonymous=1`,
  ];
  const args = [
    '-n',
    '--exit-idle-time=-1',
    '--use-pid-file=no',
    '--disable-shm',
    ...modules.map((module) => `--load=${module}`),
  ];
  const own = { HOME: dir, XDG_RUNTIME_DIR: dir };
  start('pulseaudio', args, own);
  await expect.poll(() => existsSync(`${dir}/socket`)).toBe(true);

  const over = new AbortController();
  onTestFinished(() => over.abort());
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(program, args, { env: { ...TEST_ENV, ...own, ...env }, signal: over.signal });
  await run('pactl', 'set-default-sink', 'speaker');
  await run('pactl', 'set-default-source', 'microphone');
  void (async () => {
    while (!over.signal.aborted) await run('paplay', '--device=room', microphone).catch(() => sleep(100));
  })();

  /** Whether any program has the microphone open. */
  const isRecording = async () =>
    (await run('pactl', 'list', 'short', 'source-outputs')).stdout.includes('protocol-native');
  const isPlaying = async () => (await run('pactl', 'list', 'sink-inputs')).stdout.includes('name = "pacat"');
  return { env, isRecording, isPlaying };
}

function start(program: string, args: string[], env: Record<string, string>) {
  const child = spawn(program, args, { env: { ...TEST_ENV, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  return child;
}
