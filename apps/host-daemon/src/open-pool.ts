import { hostname } from 'node:os';
import type { Log, Pool } from '@plugyard/remote-workers';
import { hashOf } from './access/tokens.js';

export interface QueueOptions {
  /** The URL of Redis or Valkey. */
  url: string;
  /** How long a call waits while Redis is unreachable or no worker is connected. Default: 10 s. */
  patienceMs?: number;
}

/** Imports BullMQ lazily, so that a daemon without a queue never loads it. */
export async function openPool(
  { url, patienceMs }: QueueOptions,
  { home, version }: { home: string; version: string },
  log: Log,
): Promise<Pool> {
  const { createPool } = await import('@plugyard/remote-workers');
  // Stable across restarts, so that no old queues pile up, and unique for each daemon that shares a Redis.
  // The braces keep all its keys in one slot, as Redis needs in cluster mode.
  const queueName = `{plugyard-${hashOf(`${hostname()} ${home}`).slice(0, 16)}}`;
  return createPool({ queueUrl: url, queueName, version, patienceMs, log });
}
