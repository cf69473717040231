import { once } from 'node:events';
import { createServer } from 'node:net';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../session.js';
import { dim } from '../terminal/layout.js';

const LOOPBACK_ADDRESS = /\bhttp:\/\/(?:localhost|127\.0\.0\.1|\[::1\]):(\d{4,5})\b/g;
/** Longer than a jail takes to publish a port. */
const POLL_MS = 500;
const MAX_WAIT_MS = 10 * 60_000;
/** A plugin often closes its listener first, and only then trades the code for a token. */
const FINISH_MS = 4000;

/**
 * A plugin that runs in this process ends with it. So if its replies link back to a port that it listens on, as a
 * sign-in link does, this waits until it stops listening.
 */
export async function waitForCallback(session: Session, replies: string[]): Promise<void> {
  const ports = [...unescape(replies.join('\n')).matchAll(LOOPBACK_ADDRESS)].map(([, port]) => Number(port));
  if (ports.length === 0) return;
  const { plugins } = await session.host();
  const signal = AbortSignal.any([session.signal, AbortSignal.timeout(MAX_WAIT_MS)]);
  const pause = (ms: number): Promise<boolean> => sleep(ms, true, { signal }).catch(() => false);

  async function isListening(): Promise<boolean> {
    // Only the command's own plugin has been started here.
    const running = (await plugins.list()).find(({ status }) => status === 'running');
    if (!running) return false;
    const info = await plugins.info(running.id);
    if (info.permissions.enforced.by !== 'jail') return (await Promise.all(ports.map(isTaken))).includes(true);
    return info.ports.some(({ port, published }) => published && ports.includes(port));
  }

  if (!(await pause(POLL_MS)) || !(await isListening())) return;
  session.note('Waiting up to 10 minutes for you to open that link. Ctrl-C stops.', dim);
  while ((await pause(POLL_MS)) && (await isListening()));
  await pause(FINISH_MS);
}

/** Connecting would use up a listener that takes one visit. */
async function isTaken(port: number): Promise<boolean> {
  if (port > 65_535) return false;
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    return false;
  } catch {
    return true;
  } finally {
    server.close();
  }
}
