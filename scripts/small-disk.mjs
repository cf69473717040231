import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

/**
 * Mounts a tmpfs of `sizeMb` on `dir`, in a mount namespace of its own, which ends with `close` or with this process.
 * A command sees it if it is run after `prefix`, and this process sees it at `outside`. Linux only.
 */
export async function mountSmallDisk(dir, sizeMb) {
  const script = `mount -t tmpfs -o size=${sizeMb}m,mode=700 tmpfs "$0" && echo mounted && exec cat`;
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, dir], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(holder.stdout, 'readable');
  if (!holder.stdout.read()) throw new Error('A tmpfs could not be mounted.');
  const enter = [`--target=${holder.pid}`, '--user', '--mount', '--preserve-credentials'];
  return {
    prefix: ['nsenter', ...enter],
    outside: `/proc/${holder.pid}/root${dir}`,
    makeReadOnly: () => void execFileSync('nsenter', [...enter, 'mount', '-o', 'remount,bind,ro', dir]),
    close: () => void holder.stdin.end(),
  };
}
