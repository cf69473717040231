import { Session } from 'node:inspector/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EventHub } from '../src/event-hub.ts';
import { releaseMemoryWhenIdle } from '../src/idle-memory.ts';

test('a quiet spell after a change ends in a collection of garbage', async () => {
  const events = new EventHub(() => () => {});
  const disconnect = vi.spyOn(Session.prototype, 'disconnect');
  onTestFinished(releaseMemoryWhenIdle(events));
  const garbage = new WeakRef({});

  // A busy machine can spoil one spell, so each look that fails starts another.
  function isOver() {
    events.emit({ type: 'changed', instance: 'server' });
    return disconnect.mock.calls.length > 0;
  }
  await expect.poll(isOver, { interval: 3500, timeout: 50_000 }).toBe(true);
  expect(garbage.deref()).toBeUndefined();
});
