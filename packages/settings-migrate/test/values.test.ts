import {
  describeFields,
  findField,
  holds,
  instanceName,
  missingFields,
  missingRequirements,
  resolveValues,
  toVariables,
} from '@plugyard/settings-migrate';
import { expect, test } from 'vitest';
import { contextOf, errorOf, field, oneOf, spec } from './specs.ts';

test('a plugin sees declared settings only, with the default wherever the saved value does not fit', () => {
  const settings = spec([
    oneOf('unit', ['c', 'f'], { default: 'c' }),
    field('maxTokens', 'number', { default: 1 }),
    field('retries', 'number', { default: 3 }),
    field('loud', 'boolean', { default: true }),
    field('constructor', 'string'),
    field('token', 'secret'),
  ]);
  const saved = { unit: 'kelvin', maxTokens: 8192, retries: '5', loud: false, token: 'x', stray: 1 };
  expect(resolveValues(settings, saved)).toEqual({ unit: 'c', maxTokens: 8192, retries: 3, loud: false });
});

test('a condition holds when every key of any one entry matches as text', () => {
  const condition = [{ mode: ['a', 'b'], loud: ['true'] }, { level: ['2'] }];
  expect(holds(condition, { mode: 'b', loud: true })).toBe(true);
  expect(holds(condition, { mode: 'b', loud: false })).toBe(false);
  expect(holds(condition, { level: 2 })).toBe(true);
  expect(holds(undefined, {})).toBe(true);
});

test('scripts get True, False and whole numbers, and no variable for empty text', () => {
  const types = { on: 'boolean', unset: 'boolean', port: 'number', zero: 'number', empty: 'string' } as const;
  const fields = Object.entries(types).map(([key, type]) => field(key, type, { variable: key.toUpperCase() }));
  const values = { on: true, port: 8080, zero: 0, empty: '', plain: 'x' };
  expect(toVariables(spec([...fields, field('plain', 'string')]), values)).toEqual({
    ON: 'True',
    UNSET: 'False',
    PORT: '8080',
    ZERO: '0',
  });
});

test('an instance is named from its values and option labels', () => {
  const settings = spec([
    field('REGION', 'enum', { options: [{ value: 'eu', label: 'Europe' }] }),
    field('BUCKET', 'string'),
  ]);
  const plugin = { name: 'Storage', settings, instanceNameTemplate: '{REGION:label} · {BUCKET}' };
  expect(instanceName(plugin, { REGION: 'eu', BUCKET: '$&' })).toBe('Europe · $&');
  expect(instanceName(plugin, { REGION: 'eu' })).toBe('Europe');
  expect(instanceName(plugin, {})).toBe('Storage');
});

test('a setting is found by key or variable in any case, and a slip gets a suggestion', () => {
  const settings = spec([field('maxTokens', 'number'), field('key', 'secret', { variable: 'DEMO_API_KEY' })]);
  expect(findField(settings, 'DEMO_API_KEY').key).toBe('key');
  expect(findField(settings, 'maxtokens').key).toBe('maxTokens');
  expect(errorOf(() => findField(settings, 'max_token')).hint).toBe('Did you mean maxTokens?');
  expect(errorOf(() => findField(settings, 'colour')).hint).toBe('The settings are: maxTokens, key.');
});

test('false, 0 and an empty option fill a required setting, and a hidden one is not missing', () => {
  const required = true;
  const settings = spec([
    field('flag', 'boolean', { required, default: false }),
    field('count', 'number', { required, default: 0 }),
    oneOf('zone', ['', 'eu'], { required, default: '' }),
    field('name', 'string', { required, default: '' }),
    field('hidden', 'string', { required, when: [{ flag: ['true'] }] }),
    field('key', 'secret', { required, variable: 'KEY' }),
  ]);
  expect(missingFields(contextOf(settings)).map(({ key }) => key)).toEqual(['name', 'key']);
  expect(missingFields({ ...contextOf(settings), saved: { name: 'x' }, secrets: ['KEY'] })).toEqual([]);
});

test('the owner is told what each missing provider or secret turns off', () => {
  const context = contextOf(spec([oneOf('voice', ['openai', 'grok'], { default: 'openai' })]), {
    providers: [
      { id: 'openai', unlocks: 'Calls', when: [{ voice: ['openai'] }], alternative: 'Or pick another voice.' },
      { id: 'grok', unlocks: 'Calls', when: [{ voice: ['grok'] }] },
    ],
    secrets: ['MAPS_KEY', 'MAIN_KEY'],
    optionalSecrets: { MAPS_KEY: 'Maps.' },
  });
  expect(missingRequirements(context).map(({ key, message }) => [key, message])).toEqual([
    ['provider:openai', 'Set up the OpenAI provider to turn on "Calls". Or pick another voice.'],
    ['secret:MAPS_KEY', 'Set the optional secret MAPS_KEY to turn on "Maps".'],
    ['secret:MAIN_KEY', 'Demo uses the secret MAIN_KEY, which is not set.'],
  ]);
  expect(missingRequirements({ ...context, providers: ['openai'], secrets: ['MAPS_KEY', 'MAIN_KEY'] })).toEqual([]);
});

test('a value is hidden for its declared type, never for its name', () => {
  const settings = spec([
    field('maxTokens', 'number'),
    field('plain', 'secret', { variable: 'PLAIN' }),
    field('ratio', 'enum', { options: [{ value: 'wide', label: '16:9: for screens' }], default: 'wide' }),
    field('note', 'string'),
  ]);
  const views = describeFields({ ...contextOf(settings), saved: { maxTokens: 8192 }, secrets: ['PLAIN'] });
  expect(views.map(({ value, display, source }) => [value, display, source])).toEqual([
    [8192, '8192', 'owner'],
    [undefined, 'set', 'owner'],
    ['wide', '16:9', 'default'],
    [undefined, 'not set', 'none'],
  ]);
});
