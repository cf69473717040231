import type { Disposable, Timers } from '../plugin-api.js';
import { type Lifetime, requireFunction } from './lifetime.js';

const SHORTEST_PERIOD_MS = 1000;

/** The part of a `Clock` that timers need. One that a test moves waits for the task's promise. */
export interface TimerClock {
  after(delayMs: number, task: () => unknown): () => void;
}

export function createTimers(lifetime: Lifetime, clock: TimerClock, onError: (error: unknown) => void): Timers {
  const schedule = (task: () => unknown, delayMs: number, repeats: boolean): Disposable => {
    requireFunction(task, "A timer's task");
    const fire = async (): Promise<void> => {
      if (repeats) cancel = clock.after(delayMs, fire);
      else timer.dispose();
      try {
        await task();
      } catch (error) {
        onError(error);
      }
    };
    let cancel = clock.after(delayMs, fire);
    const timer = lifetime.own(() => cancel());
    return timer;
  };

  return {
    setTimeout: (task, delayMs) => schedule(task, Math.max(Number(delayMs) || 0, 0), false),
    setInterval: (task, periodMs) => schedule(task, Math.max(Number(periodMs) || 0, SHORTEST_PERIOD_MS), true),
  };
}
