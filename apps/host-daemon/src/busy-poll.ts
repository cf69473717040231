import { availableParallelism } from 'node:os';
import type { Tools } from '@plugyard/core';

/** Calls that start within this time of each other are a loop. It is also the longest that one is waited for. */
const LOOP_MS = 1;

/**
 * While a client makes one quick call after another, keeps the event loop polling between them. Such a call otherwise
 * spends a third of its time on waking the daemon: once for the request, and once for the plugin's answer.
 * Calls that overlap get no polling, since their plugins can use the core.
 */
export function withBusyPoll(call: Tools['call']): Tools['call'] {
  if (availableParallelism() < 2) return call;
  let openCalls = 0;
  let lastStart = Number.NEGATIVE_INFINITY;
  let isPolling = false;

  const isInLoop = (): boolean => openCalls <= 1 && performance.now() - lastStart < LOOP_MS;
  function poll(): void {
    isPolling = isInLoop();
    if (isPolling) setImmediate(poll);
  }

  return async (...args) => {
    openCalls++;
    if (!isPolling) poll();
    lastStart = performance.now();
    try {
      return await call(...args);
    } finally {
      openCalls--;
    }
  };
}
