import { openVault } from '@plugyard/secrets-store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newHome } from './homes.ts';

const owner = ['weather', 'API_KEY'];
const withCode = (code: string) => expect.objectContaining({ code });

test('any secret comes back as it was, also after a restart', async () => {
  const { options } = newHome();
  const [before, after] = [await openVault(options), await openVault(options)];
  const examples = ['p#ss', 'a$b', `it's "x"`, 'C:\\new', 'a\nb\r\nc', '\ufeffx', ''].map((value): [string] => [value]);
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (value) => after.open(before.seal(value, owner), owner) === value),
    { examples },
  );
});

test('equal secrets are sealed differently', async () => {
  const vault = await openVault(newHome().options);
  expect(vault.seal('same', owner)).not.toBe(vault.seal('same', owner));
});

test('a value sealed in the first format still opens', async () => {
  const vault = await openVault(newHome().withEnv({ PLUGYARD_SECRETS_KEY: '01'.repeat(32) }));
  expect(vault.open('v1.c3344bd7ad76.J1a2nRlS8r1yp5JUeXBfEt_ZJzTvT2nSwjDfRiJ5FGR6', owner)).toBe('sunny');
});

test('a sealed value opens for no other owner', async () => {
  const vault = await openVault(newHome().options);
  const sealed = vault.seal('value', owner);
  for (const other of [
    ['news', 'API_KEY'],
    ['weather', 'TOKEN'],
    ['weatherAPI', '_KEY'],
  ]) {
    expect(() => vault.open(sealed, other)).toThrow(withCode('STORE_DAMAGED'));
  }
});

test('a value that was cut short is reported, wherever the cut is', async () => {
  const vault = await openVault(newHome().options);
  const sealed = vault.seal('value', owner);
  for (let length = 0; length < sealed.length; length++) {
    expect(() => vault.open(sealed.slice(0, length), owner)).toThrow(withCode('STORE_DAMAGED'));
  }
});

test('the wrong key is told apart from damage', async () => {
  const [one, other] = [await openVault(newHome().options), await openVault(newHome().options)];
  expect(() => other.open(one.seal('value', owner), owner)).toThrow(withCode('KEY_UNAVAILABLE'));
});
