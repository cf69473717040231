import { setTimeout as sleep } from 'node:timers/promises';
import { PlugyardError } from '@plugyard/core';
import { findDaemon } from '@plugyard/host-daemon/client';

/** Its calls get 10 s, a cancelled script up to 30 s more, and its plugins a few. */
const STOP_TIMEOUT_MS = 45_000;
const POLL_MS = 20;

/** Resolves with whether one was running. It must prove its identity first, so a reused pid is never signalled. */
export async function stopDaemon(home: string, signal: AbortSignal): Promise<boolean> {
  const daemon = await findDaemon(home);
  if (!daemon) return false;
  process.kill(daemon.pid, 'SIGTERM');
  for (let waitedMs = 0; waitedMs < STOP_TIMEOUT_MS; waitedMs += POLL_MS) {
    if (!exists(daemon.pid)) return true;
    await sleep(POLL_MS, undefined, { signal });
  }
  throw new PlugyardError('TIMED_OUT', `The daemon was told to stop, and its process ${daemon.pid} is still there.`, {
    hint: `To end it at once, run: kill -9 ${daemon.pid}`,
  });
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
