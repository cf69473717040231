import type { EventHub } from './event-hub.js';

const QUIET_MS = 3000;
const MAX_IDLE_UTILIZATION = 0.05;

/**
 * Gives memory back once a plugin has started or stopped and the daemon is idle. Left to itself, V8 may keep the 30 MB
 * by which a burst of work has grown its heap for good. Returns the function that ends this.
 */
export function releaseMemoryWhenIdle(events: EventHub): () => void {
  let timer: NodeJS.Timeout | undefined;
  const unsubscribe = events.subscribe(() => {
    const before = performance.eventLoopUtilization();
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Node can be built without the inspector.
      if (performance.eventLoopUtilization(before).utilization < MAX_IDLE_UTILIZATION) collectGarbage().catch(() => {});
    }, QUIET_MS);
  }, ['changed']);
  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}

/** The only way that needs no V8 flag, which would make the code cache unusable. The session opens no port. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  // Later, since this may still run inside the inspector's own callback.
  setImmediate(() => session.disconnect());
}
