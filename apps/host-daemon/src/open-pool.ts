import { hostname } from 'node:os';
import type { Log, Pool } from '@plugyard/remote-workers';
import { hashOf } from './access/tokens.js';

export interface QueueOptions {
  /** Of Redis or Valkey. */
  url: string;
  /** How long a call waits while that is away or no worker is there. Default: 10 s. */
  patienceMs?: number;
}

/** BullMQ is loaded here, and so only for a daemon that has a queue. */
export async function openPool(
  { url, patienceMs }: QueueOptions,
  { home, version }: { home: string; version: string },
  log: Log,
): Promise<Pool> {
  const { createPool } = await import('@plugyard/remote-workers');
  // The same after a restart, so that nothing piles up in Redis, and another for each daemon that shares it.
  const queueName = `plugyard-${hashOf(`${hostname()} ${home}`).slice(0, 16)}`;
  return createPool({ queueUrl: url, queueName, version, patienceMs, log });
}
