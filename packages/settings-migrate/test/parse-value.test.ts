import { parseValue } from '@plugyard/settings-migrate';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf, field, oneOf } from './specs.ts';

const fields = {
  flag: field('flag', 'boolean'),
  count: field('count', 'number'),
  text: field('text', 'string'),
  zone: oneOf('zone', ['', 'eu']),
  phone: field('phone', 'string', { format: 'phone' }),
  secret: field('secret', 'secret'),
  account: field('account', 'secret', { format: 'json' }),
  speed: field('speed', 'enum', {
    options: [
      { value: '2', label: 'Fast: costs more' },
      { value: '1', label: 'Slow: by day' },
      { value: 'night', label: 'Slow: by night' },
    ],
  }),
};

test.each([
  ['flag', ' TRUE ', true],
  ['flag', 'Off', false],
  ['flag', false, false],
  ['count', '0', 0],
  ['count', '−1.5e2', -150],
  ['count', '８０８０', 8080],
  ['count', ' ', undefined],
  ['speed', 2, '2'],
  ['speed', 'fast', '2'],
  ['speed', 'NIGHT', 'night'],
  ['speed', 'Slow: by day', '1'],
  ['zone', '', ''],
  ['text', ', \r\n', ', '],
  ['phone', '+1 (555) 010-0001', '+15550100001'],
  ['phone', '0044 (0)20 7946 0000', '+442079460000'],
  ['phone', '\u202a+1\u00a0555\u2011010\u20110001\u202c', '+15550100001'],
  ['account', '{"a": 1}\n', '{"a": 1}'],
] as const)('%s takes %j as %j', (key, input, value) => {
  expect(parseValue(fields[key], input)).toBe(value);
});

test.each([
  ['flag', 'maybe', 'yes or no'],
  ['count', '1,5', 'decimals or thousands'],
  ['count', '0x10', 'takes a number'],
  ['count', 'Infinity', 'takes a number'],
  ['count', '9007199254740993', 'exactly'],
  ['speed', '3', 'one of: 2, 1, night'],
  ['speed', 'slow', 'several choices'],
  ['phone', '020 7946 0000', 'needs a country'],
  ['phone', '15550100001', 'type +15550100001'],
  ['phone', '+1 555', '7 to 15 digits'],
  ['phone', '+1 555 010 0001 ext 2', 'one phone number'],
  ['text', 'a\0b', 'NUL'],
] as const)('%s refuses %j and says why', (key, input, reason) => {
  const { code, message, hint } = errorOf(() => parseValue(fields[key], input));
  expect(code).toBe('SETTING_INVALID');
  expect(`${message} ${hint}`).toContain(reason);
});

test.each(['p#ss', 'a$b', `it's "x"`, 'C:\\new', 'one\r\n two\nthree', 'ｘ'])(
  'the secret %j is kept as it is',
  (secret) => {
    expect(parseValue(fields.secret, ` ${secret}\n`)).toBe(secret);
  },
);

test.each(['{"key": hunter2}', 'hunter2\0'])('a refused secret is not repeated', (secret) => {
  expect(JSON.stringify(errorOf(() => parseValue(fields.account, secret)))).not.toContain('hunter2');
});

test('any number that is shown can be typed back', () => {
  fc.assert(
    fc.property(
      fc.double({ min: -1e15, max: 1e15, noNaN: true }),
      (number) => parseValue(fields.count, String(number)) === number,
    ),
  );
});
