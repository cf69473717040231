import { setImmediate } from 'node:timers/promises';
import { withDeadline } from '@plugyard/core';
import type { TimerClock } from './timers.js';

/** In real time. A task may be waiting for a later timer, which would otherwise never get its turn. */
const TASK_WAIT_MS = 5000;

export interface FrozenClock extends TimerClock {
  /** Runs the timers that fall due in their order, each at its own time and to its end. */
  moveTo(time: number): Promise<void>;
}

/** Freezes the global `Date` at `start`, and returns the clock that advances it. */
export function freezeTime(start: number): FrozenClock {
  let now = start;
  const timers = new Set<{ at: number; task: () => unknown }>();
  const readNow = (): number => now;
  globalThis.Date = new Proxy(Date, {
    apply: (Real) => new Real(now).toString(),
    construct: (Real, args, newTarget) => Reflect.construct(Real, args.length > 0 ? args : [now], newTarget),
    get: (Real, key) => (key === 'now' ? readNow : Reflect.get(Real, key)),
  });

  return {
    after(delayMs, task) {
      const timer = { at: now + Math.max(delayMs, 1), task };
      timers.add(timer);
      return () => timers.delete(timer);
    },
    async moveTo(time) {
      for (;;) {
        const [due] = [...timers].filter(({ at }) => at <= time).sort((a, b) => a.at - b.at);
        if (!due) break;
        timers.delete(due);
        now = due.at;
        await withDeadline(Promise.resolve(due.task()), TASK_WAIT_MS, () => {});
        await setImmediate();
      }
      now = time;
    },
  };
}
