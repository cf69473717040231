import { compareSettings, migrate } from '@plugyard/settings-migrate';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { field, oneOf, spec, step } from './specs.ts';

const first = spec([oneOf('units', ['celsius', 'fahrenheit'])]);
const second = spec([oneOf('unit', ['c', 'f'])], {
  version: 2,
  migrations: [step(2, { rename: { units: 'unit' }, mapValues: { unit: { celsius: 'c', fahrenheit: 'f' } } })],
});

describe('migrate', () => {
  test('a value is renamed and then mapped', () => {
    expect(migrate(second, { version: 1, values: { units: 'celsius' } })).toEqual({
      version: 2,
      values: { unit: 'c' },
    });
  });

  test('a value already under the new key wins, and an unlisted one is left alone', () => {
    const values = { units: 'celsius', unit: 'constructor' };
    expect(migrate(second, { version: 1, values }).values).toEqual({ unit: 'constructor' });
  });

  test('only the steps that are due run, in the order of their versions', () => {
    const migrations = [
      step(4, { mapValues: { c: { 1: true } }, remove: ['old'] }),
      step(3, { rename: { b: 'c' } }),
      step(2, { remove: ['b'] }),
      step(5, { remove: ['c'] }),
    ];
    const migrated = migrate(spec([], { version: 4, migrations }), { version: 2, values: { b: 1, old: 1 } });
    expect(migrated).toEqual({ version: 4, values: { c: true } });
  });

  test('values of a later version are left as they are', () => {
    expect(migrate(first, { version: 2, values: { unit: 'c' } })).toEqual({ version: 2, values: { unit: 'c' } });
  });

  const key = fc.constantFrom('a', 'b', 'c', 'constructor', '__proto__');
  const value = fc.constantFrom('a', 'constructor', '', 0, false);
  const change = fc.record({
    rename: fc.dictionary(key, key),
    remove: fc.array(key, { maxLength: 1 }),
    mapValues: fc.dictionary(key, fc.dictionary(value.map(String), value)),
  });
  const steps = fc
    .array(change, { maxLength: 5 })
    .map((changes) => changes.map((rest, index) => step(index + 2, rest)));
  const values = fc.dictionary(key, value);

  test('skipping versions gives the same as installing each', () => {
    fc.assert(
      fc.property(steps, values, (migrations, values) => {
        const saved = { version: 1, values };
        const oneByOne = migrations.reduce((at, { to }) => migrate(spec([], { version: to, migrations }), at), saved);
        expect(migrate(spec([], { version: migrations.length + 1, migrations }), saved)).toEqual(oneByOne);
      }),
    );
  });

  test('a value that no step mentions survives, and migrating again changes nothing', () => {
    fc.assert(
      fc.property(steps, values, value, (migrations, values, bystander) => {
        const latest = spec([], { version: 9, migrations });
        const migrated = migrate(latest, { version: 1, values: Object.freeze({ ...values, bystander }) });
        expect(migrated.values.bystander).toBe(bystander);
        expect(migrate(latest, migrated)).toEqual(migrated);
      }),
    );
  });
});

describe('compareSettings', () => {
  const kinds = (...specs: Parameters<typeof compareSettings>) =>
    compareSettings(...specs).problems.map(({ kind }) => kind);
  const bumped = { version: 2 };

  test('a migrated rename is a change and no problem', () => {
    expect(compareSettings(first, second)).toEqual({
      added: [],
      removed: [],
      changed: [
        { key: 'unit', changes: ['renamed from units', 'now offers c, f', 'no longer offers celsius, fahrenheit'] },
      ],
      problems: [],
    });
  });

  test('a rename with no migration is reported with the step to add', () => {
    expect(compareSettings(first, spec(second.fields))).toMatchObject({
      added: ['unit'],
      removed: ['units'],
      problems: [
        { kind: 'renamed', key: 'units', cure: expect.stringContaining('{"to":2,"rename":{"units":"unit"}}') },
        { kind: 'version', cure: 'Set it to 2.' },
      ],
    });
  });

  test('whatever would strand a saved value is reported', () => {
    expect(kinds(first, spec([], bumped))).toEqual(['removed']);
    expect(kinds(first, spec([oneOf('units', ['celsius'])], bumped))).toEqual(['option-dropped']);
    expect(kinds(first, spec([field('units', 'number')], bumped))).toEqual(['retyped']);
    expect(kinds(spec([field('n', 'string')]), spec([field('n', 'number')], bumped))).toEqual(['retyped']);
    expect(kinds(spec([field('n', 'string')]), spec([field('n', 'secret')], bumped))).toEqual(['retyped']);
    expect(kinds(second, spec(second.fields))).toEqual(['version']);
  });

  test('a declared removal, a mapped type and a widened type are no problem', () => {
    expect(kinds(first, spec([], { ...bumped, migrations: [step(2, { remove: ['units'] })] }))).toEqual([]);
    expect(kinds(first, spec([field('units', 'string')]))).toEqual([]);
    const migrations = [step(2, { mapValues: { n: { many: 9 } } })];
    expect(kinds(spec([field('n', 'string')]), spec([field('n', 'number')], { ...bumped, migrations }))).toEqual([]);
  });

  test('a secret follows its variable, whatever its key', () => {
    const secret = (key: string, variable: string) => [field(key, 'secret', { variable })];
    expect(kinds(spec(secret('key', 'A')), spec(secret('token', 'A')))).toEqual([]);
    expect(kinds(spec(secret('key', 'A')), spec(secret('key', 'B'), bumped))).toEqual(['secret-moved']);
  });

  test('a new default and a new requirement show in the diff', () => {
    const later = spec([field('n', 'number', { default: 2, required: true })]);
    expect(compareSettings(spec([field('n', 'number')]), later).changed).toEqual([
      { key: 'n', changes: ['now required', 'default none → 2'] },
    ]);
  });
});
