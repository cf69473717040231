import { TransientMap } from '@plugyard/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('a TransientMap holds what a Map would, after any steps', () => {
  const step = fc.record({ key: fc.constantFrom(1, '1', 2, 'a'), value: fc.option(fc.nat(), { nil: undefined }) });
  const property = fc.property(fc.array(step), (steps) => {
    const [ours, model] = [new TransientMap(), new Map()];
    for (const { key, value } of steps) {
      if (value === undefined) {
        expect(ours.take(key)).toBe(model.get(key));
        model.delete(key);
      } else for (const map of [ours, model]) map.set(key, value);
      expect([ours.has(key), ours.get(key), ours.size]).toEqual([model.has(key), model.get(key), model.size]);
    }
    expect(ours.entries()).toEqual([...model]);
  });
  fc.assert(property, { seed: 2027 });
});
