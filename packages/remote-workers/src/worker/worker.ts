import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, PlugyardError } from '@plugyard/core';
import type { Log } from '../log.js';
import { DUTY_PATH, MAX_SLOTS } from '../wire/messages.js';
import { queueAddress } from '../wire/redis.js';
import { dialerFor } from './dial.js';
import { PackageCache } from './package-cache.js';
import { openRunner } from './runner.js';
import { type DutyLink, type ShiftParts, workShift } from './shift.js';

const REDIAL_MS = 1000;

export interface WorkerOptions {
  /** For cached packages and the plugins' data folders. It must not be the home of a host. */
  home: string;
  /** Where PATH, HOME and LANG for plugins come from. */
  env: Record<string, string | undefined>;
  queueUrl: string;
  daemonUrl: string;
  /** One that the daemon issued for a worker. */
  token: string;
  /** How many calls it runs at once, from 1 to 32. */
  slots: number;
  version: string;
  log: Log;
  /** Makes it drain: it takes no more calls, and finishes those that it has. */
  signal: AbortSignal;
}

/**
 * Runs calls until it has drained. It waits for a daemon or a Redis that is away, and rejects only for what waiting
 * cannot cure: a wrong option, no jail, or a daemon that refuses it.
 */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { queueUrl, slots, log, signal } = options;
  if (!Number.isInteger(slots) || slots < 1 || slots > MAX_SLOTS) {
    throw new PlugyardError('INPUT_INVALID', `A worker has from 1 to ${MAX_SLOTS} slots.`, {
      hint: 'For more, run a second worker on the machine.',
    });
  }
  queueAddress(queueUrl);
  const dial = dialerFor(options.daemonUrl, options.token);
  const { protocol, hostname: daemonHost } = new URL(options.daemonUrl);
  if (protocol === 'http:' && !/^(127\.[\d.]+|localhost|\[::1\])$/.test(daemonHost))
    log.warn("The daemon's address is not https, so the token and the plugins' secrets travel in the clear.");
  const runner = await openRunner(options.home, options.env);
  try {
    await stayOnDuty({ queueUrl, slots, dial, runner, packages: new PackageCache(runner), log, signal }, options);
  } finally {
    await runner.close();
  }
}

async function stayOnDuty(parts: ShiftParts, { daemonUrl, version }: WorkerOptions): Promise<void> {
  const { dial, slots, log, signal } = parts;
  const name = `${hostname()
    .replace(/[^\w.-]/g, '_')
    .slice(0, 64)}:${process.pid}`;
  let lastProblem: string | undefined;
  while (!signal.aborted) {
    let duty: DutyLink | undefined;
    try {
      duty = await dial(DUTY_PATH, { name, slots: String(slots), version });
      lastProblem = undefined;
      log.info(`Joined the daemon at ${daemonUrl} as ${name}.`);
      await workShift(duty, parts);
    } catch (error) {
      if (error instanceof PlugyardError) throw error;
      const problem = `Waiting for the daemon at ${daemonUrl}: ${messageOf(error)}`;
      if (problem !== lastProblem) log.warn(problem);
      lastProblem = problem;
    } finally {
      duty?.close();
    }
    await sleep(REDIAL_MS, undefined, { signal }).catch(() => {});
  }
}
