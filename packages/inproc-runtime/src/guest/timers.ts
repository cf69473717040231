import { systemClock } from '@plugyard/core';
import type { Disposable, Timers } from '../plugin-api.js';
import { type Lifetime, requireFunction } from './lifetime.js';

const SHORTEST_PERIOD_MS = 1000;

export function createTimers(lifetime: Lifetime, onError: (error: unknown) => void): Timers {
  const run = async (task: () => unknown): Promise<void> => {
    try {
      await task();
    } catch (error) {
      onError(error);
    }
  };

  const schedule = (task: () => unknown, delayMs: number, repeats: boolean): Disposable => {
    requireFunction(task, "A timer's task");
    const fire = (): void => {
      if (repeats) cancel = systemClock.after(delayMs, fire);
      else timer.dispose();
      void run(task);
    };
    let cancel = systemClock.after(delayMs, fire);
    const timer = lifetime.own(() => cancel());
    return timer;
  };

  return {
    setTimeout: (task, delayMs) => schedule(task, Math.max(Number(delayMs) || 0, 0), false),
    setInterval: (task, periodMs) => schedule(task, Math.max(Number(periodMs) || 0, SHORTEST_PERIOD_MS), true),
  };
}
