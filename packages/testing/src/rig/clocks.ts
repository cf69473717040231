import { type Clock, systemClock } from '@plugyard/core';
import type { ManualTime } from '@plugyard/inproc-runtime';

/** The host's clock. It keeps running, so that nothing in the host waits for ever, and it can also skip ahead. */
export class SkippingClock implements Clock {
  readonly #timers = new Set<{ at: number; fire: () => void; cancel: () => void }>();
  #skippedMs = 0;

  now(): number {
    return systemClock.now() + this.#skippedMs;
  }

  after(delayMs: number, task: () => void): () => void {
    const forget = (): void => {
      timer.cancel();
      this.#timers.delete(timer);
    };
    const fire = (): void => {
      forget();
      task();
    };
    const timer = { at: this.now() + delayMs, fire, cancel: systemClock.after(delayMs, fire) };
    this.#timers.add(timer);
    return forget;
  }

  skip(ms: number): void {
    this.#skippedMs += ms;
    for (const timer of [...this.#timers].sort((a, b) => a.at - b.at)) {
      if (!this.#timers.has(timer)) continue;
      timer.cancel();
      if (timer.at <= this.now()) timer.fire();
      else timer.cancel = systemClock.after(timer.at - this.now(), timer.fire);
    }
  }

  skipToNextTimer(): void {
    if (this.#timers.size > 0) this.skip(Math.max(Math.min(...[...this.#timers].map(({ at }) => at)) - this.now(), 0));
  }
}

/** An in-process plugin's time, which outlasts the plugin's restarts. */
export class PluginTime implements ManualTime {
  readonly #followers = new Set<(time: number) => Promise<unknown>>();
  #now: number;

  constructor(start: Date) {
    this.#now = start.getTime();
  }

  now(): number {
    return this.#now;
  }

  subscribe(moveTo: (time: number) => Promise<unknown>): () => void {
    this.#followers.add(moveTo);
    return () => this.#followers.delete(moveTo);
  }

  async advance(ms: number): Promise<void> {
    this.#now += ms;
    await Promise.all([...this.#followers].map((moveTo) => moveTo(this.#now)));
  }
}
