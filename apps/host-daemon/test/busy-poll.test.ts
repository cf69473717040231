import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withBusyPoll } from '../src/busy-poll.ts';

test.skipIf(availableParallelism() < 2)(
  'only a loop of quick calls is polled for, and only while it lasts',
  async () => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    const polls = vi.spyOn(globalThis, 'setImmediate');
    onTestFinished(() => [clock, polls].forEach((spy) => spy.mockRestore()));
    const call = withBusyPoll(async (name) => ({ ok: true, text: name }));
    async function isPolling() {
      await nextTurn();
      polls.mockClear();
      await nextTurn();
      return polls.mock.calls.some(([callback]) => callback.name === 'poll');
    }

    expect(await call('first', {})).toEqual({ ok: true, text: 'first' });
    now += 2;
    await call('after a pause', {});
    expect(await isPolling()).toBe(false);

    now += 0.5;
    await call('at once', {});
    expect(await isPolling()).toBe(true);
    now += 2;
    expect(await isPolling()).toBe(false);

    await Promise.all([call('one', {}), call('beside it', {})]);
    expect(await isPolling()).toBe(false);
  },
);
