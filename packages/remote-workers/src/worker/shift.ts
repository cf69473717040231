import { deferred, messageOf, PlugyardError, untilAborted } from '@plugyard/core';
import { Worker } from 'bullmq';
import type { Log } from '../log.js';
import type { Link } from '../wire/link.js';
import { JOB_PATH, type PoolDutyMessage, type WorkerDutyMessage } from '../wire/messages.js';
import { connectToRedis } from '../wire/redis.js';
import type { Dial } from './dial.js';
import type { PackageCache } from './package-cache.js';
import { perform } from './perform.js';
import type { Runner } from './runner.js';
import { Runs } from './runs.js';

export type DutyLink = Link<PoolDutyMessage, WorkerDutyMessage>;

export interface ShiftParts {
  queueUrl: string;
  slots: number;
  dial: Dial;
  runner: Runner;
  packages: PackageCache;
  log: Log;
  signal: AbortSignal;
}

/**
 * Draws tickets until the daemon goes or `signal` fires, and resolves when the calls in flight have ended.
 * A worker that cannot reach its daemon draws none, since it would only take them from the workers that can.
 */
export async function workShift(duty: DutyLink, parts: ShiftParts): Promise<void> {
  const { dial, runner, packages, log, signal } = parts;
  const { worker, queue } = await duty.expect('welcome');
  const runs = new Runs(runner, (note) => duty.post(note));
  const jobs = new Set<Promise<void>>();
  const daemonGone = deferred();
  followOrders(duty, runs, parts).catch(() => daemonGone.resolve());

  /** The id is all that is taken from Redis, and only the daemon can say what it stands for. */
  async function claim(ticket: string): Promise<void> {
    try {
      await perform(await dial(JOB_PATH, { worker, ticket }), { runner, packages, runs });
    } catch (error) {
      const isStale = error instanceof PlugyardError && error.code === 'NOT_FOUND';
      if (!isStale) log.warn(`A call could not be claimed: ${messageOf(error)}`);
    }
  }

  const redis = connectToRedis(parts.queueUrl, log);
  const consumer = new Worker(
    queue,
    async ({ id = '' }) => {
      if (signal.aborted || duty.closed.aborted) return;
      const job = claim(id).finally(() => jobs.delete(job));
      jobs.add(job);
      await job;
    },
    { connection: redis, concurrency: parts.slots, runRetryDelay: 500, skipVersionCheck: true },
  );
  // The connection has logged it, and the daemon offers again whatever was lost.
  consumer.on('error', () => {});

  await untilAborted(daemonGone.promise, signal).catch(() => {
    log.info(`Draining, with ${jobs.size} in flight.`);
    duty.post({ type: 'draining' });
  });
  await consumer.pause(true);
  await Promise.all(jobs);
  // By force, since an orderly close waits for a Redis that is away. Other workers clear what that leaves there.
  await consumer.close(true);
  redis.disconnect();
  await runs.close();
}

async function followOrders(duty: DutyLink, runs: Runs, { runner, log }: ShiftParts): Promise<never> {
  for (;;) {
    const message = await duty.receive();
    if (message.type === 'release') runs.release(message.run);
    if (message.type === 'purge') runner.purge(message.instance).catch((error: unknown) => log.warn(messageOf(error)));
  }
}
