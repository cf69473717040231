import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, statSync, truncateSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { deferred, type ErrorInfo, PlugyardError, untilAborted, withDeadline } from '@plugyard/core';
import { type DaemonAddress, findDaemon, readAddress } from '@plugyard/host-daemon/client';

const START_TIMEOUT_MS = 30_000;
/** How long a daemon that someone else has just started may take to listen. */
const RIVAL_WAIT_MS = 5000;
const POLL_MS = 50;
const MAX_LOG_BYTES = 10_000_000;

/** What `plugyard serve --json` prints. Empty if it printed nothing. */
interface Report {
  url?: string;
  error?: ErrorInfo;
}

/**
 * Starts a daemon that outlives this process. Clients often start several at once: the home's lock lets one through,
 * and the others find it.
 */
export async function startDetachedDaemon(home: string, signal: AbortSignal): Promise<DaemonAddress> {
  let failure: ErrorInfo | undefined;
  // The usual port may belong to another program, and a client on stdio does not mind which it is.
  for (const flags of [[], ['--port', '0']]) {
    const { url, error } = await serve(home, flags, signal);
    // Our own child has just said that it listens there, which is proof enough.
    if (url) return { url, token: readAddress(home).token };
    failure = error;
    const daemon = await findDaemon(home);
    if (daemon) return daemon;
  }
  for (let waitedMs = 0; waitedMs < RIVAL_WAIT_MS; waitedMs += POLL_MS) {
    await sleep(POLL_MS, undefined, { signal });
    const daemon = await findDaemon(home);
    if (daemon) return daemon;
  }
  throw new PlugyardError('DAEMON_UNAVAILABLE', `The daemon did not start. ${failure?.message ?? ''}`.trim(), {
    hint: failure?.hint ?? `See ${logFile(home)}, or run: plugyard serve`,
  });
}

/** Resolves when `plugyard serve` listens or has ended. */
async function serve(home: string, flags: string[], signal: AbortSignal): Promise<Report> {
  // To a daemon that variable is the owner's token, which a client's limited token must never become.
  const { PLUGYARD_TOKEN: _, ...env } = process.env;
  const log = openLog(home);
  const child = spawn(process.execPath, [...process.argv.slice(1, 2), 'serve', '--json', ...flags], {
    cwd: homedir(),
    env: { ...env, PLUGYARD_HOME: home },
    stdio: ['ignore', 'pipe', log],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  const reported = deferred<Report>();
  let output = '';
  child.on('error', reported.reject).on('close', () => reported.resolve({}));
  child.stdout?.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    try {
      reported.resolve(JSON.parse(output) as Report);
    } catch {
      // The rest is still to come.
    }
  });
  try {
    return await withDeadline(untilAborted(reported.promise, signal), START_TIMEOUT_MS, () => ({}));
  } finally {
    child.stdout?.destroy();
    child.unref();
  }
}

function openLog(home: string): number {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  if ((statSync(logFile(home), { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) truncateSync(logFile(home));
  return openSync(logFile(home), 'a', 0o600);
}

function logFile(home: string): string {
  return join(home, 'daemon.log');
}
