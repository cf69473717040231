import { messageOf, PlugyardError } from '@plugyard/core';
import { Redis } from 'ioredis';
import type { Log } from '../log.js';

const RECONNECT_MS = 500;

/** Gives `url` without its user and password, which is the only form that may be shown. Throws if it is not one of Redis. */
export function queueAddress(url: string): string {
  const parsed = URL.parse(url);
  if (parsed?.hostname && /^rediss?:$/.test(parsed.protocol) && /^(\/\d*)?$/.test(parsed.pathname) && !parsed.hash)
    return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
  throw new PlugyardError('INPUT_INVALID', "The queue's address is not a Redis URL.", {
    hint: 'Write redis://:PASSWORD@HOST:PORT, or rediss:// for TLS. Percent-encode any / ? # or @ in the password.',
  });
}

/** A client that reconnects for ever, and logs each change once. Commands wait while it is away, as BullMQ needs. */
export function connectToRedis(url: string, log: Log): Redis {
  const address = queueAddress(url);
  // ioredis turns TLS on only for a scheme in lower case.
  const { href } = new URL(url);
  const redis = new Redis(href, { maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS, keepAlive: 10_000 });
  let lastLine: string | undefined;
  const tell = (level: keyof Log, line: string): void => {
    if (line !== lastLine) log[level](line);
    lastLine = line;
  };
  redis.on('ready', () => tell('info', `Connected to the queue at ${address}.`));
  // The message alone: the error of a refused login carries the command, and so the password.
  redis.on('error', (error: NodeJS.ErrnoException) =>
    tell('warn', `The queue at ${address} cannot be reached: ${messageOf(error) || error.code}`),
  );
  // BullMQ stops listening to its copy before that has closed, and ioredis prints an error that nobody hears.
  const duplicate = redis.duplicate.bind(redis);
  redis.duplicate = (options) => duplicate(options).on('error', () => {});
  return redis;
}
