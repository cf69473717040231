import type { Clock } from '@plugyard/core';

/** A clock that stands still until the test moves it. */
export function fakeClock(start = Date.UTC(2027, 0, 15)) {
  let now = start;
  const timers = new Set<{ at: number; task: () => void }>();
  const clock: Clock = {
    now: () => now,
    after(delayMs, task) {
      const timer = { at: now + delayMs, task };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };
  return {
    ...clock,
    /** How far off each timer is, nearest first. */
    pending: () => [...timers].map(({ at }) => at - now).sort((a, b) => a - b),
    /** Moves on, running the timers that fall due in their order. */
    advance(ms: number) {
      const end = now + ms;
      for (;;) {
        const [due] = [...timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
        if (!due) break;
        timers.delete(due);
        now = Math.max(now, due.at);
        due.task();
      }
      now = end;
    },
  };
}
