import type { DaemonEvent, OperationName } from '@plugyard/host-daemon/client';
import { createStore } from '../store.js';
import { queryClient, refresh } from './queries.js';
import { client, token } from './request.js';

const RECONNECT_MS = 1500;
const LEAST_GAP_MS = 400;

/** An event only says what to read again, so a missed one costs nothing once the stream is back. */
const OUTDATES: Partial<Record<DaemonEvent['type'], OperationName[]>> = {
  changed: [
    'browse.installed',
    'browse.plugin',
    'browse.readme',
    'browse.tools',
    'browse.market',
    'browse.updates',
    'instances.list',
    'settings.begin',
    'secrets.list',
    'content.list',
  ],
  call: ['calls.list', 'browse.activity', 'browse.plugin', 'workflows.runs', 'workflows.get', 'workflows.node'],
  assets: ['assets.list', 'assets.get'],
  log: ['plugins.logs'],
  approval: ['approvals.list'],
  'approval-closed': ['approvals.list'],
  question: ['questions.list'],
  'question-closed': ['questions.list'],
  channel: ['channels.info'],
};

export const isConnected = createStore(true);

/**
 * Keeps the screen current until the returned function is called. A hidden tab lets go of its stream, since a browser
 * gives all of its tabs only six connections to one server.
 */
export function followEvents(): () => void {
  let stop = new AbortController();
  const restart = (): void => {
    stop.abort();
    stop = new AbortController();
    if (!document.hidden && token.get()) void follow(stop.signal);
  };
  restart();
  document.addEventListener('visibilitychange', restart);
  const unsubscribe = token.subscribe(restart);
  return () => {
    unsubscribe();
    document.removeEventListener('visibilitychange', restart);
    stop.abort();
  };
}

async function follow(signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await readEvents(signal).catch(() => {});
    if (signal.aborted) return;
    isConnected.set(false);
    await sleep(RECONNECT_MS);
  }
}

async function readEvents(signal: AbortSignal): Promise<void> {
  for await (const line of client.lines(`/api/events?types=${Object.keys(OUTDATES).join(',')}`, { signal })) {
    if (line === ': open') {
      isConnected.set(true);
      refresh();
    }
    if (!line.startsWith('data: ')) continue;
    const { type } = JSON.parse(line.slice('data: '.length)) as DaemonEvent;
    for (const name of OUTDATES[type] ?? []) void readAgain(name);
  }
}

const outdated = new Set<OperationName>();
const reading = new Set<OperationName>();

/** However many events come, each operation has one request in flight, and one more after the last event. */
async function readAgain(name: OperationName): Promise<void> {
  outdated.add(name);
  if (reading.has(name)) return;
  reading.add(name);
  while (outdated.delete(name)) {
    await queryClient.invalidateQueries({ queryKey: [name] });
    await sleep(LEAST_GAP_MS);
  }
  reading.delete(name);
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
