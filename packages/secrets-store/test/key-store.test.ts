import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { exportKey, KEY_VARIABLE, keyStatus, moveKey, openVault } from '@plugyard/secrets-store';
import { describe, expect, test } from 'vitest';
import { callInChild, newHome } from './homes.ts';

const refusal = (reason: string) => ({ code: 'KEY_UNAVAILABLE', message: expect.stringContaining(reason) });
const contentsOf = (dir: string) => readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8'));

async function homeWithSecret() {
  const home = newHome();
  home.options.sealedSample = (await openVault(home.options)).seal('value', []);
  return { ...home, file: home.options.file, key: await exportKey(home.options) };
}

describe('the key file', () => {
  test('is not made by asking for the status', async () => {
    const { options } = newHome();
    expect(await keyStatus(options)).toEqual({ state: 'none' });
    expect(existsSync(options.file)).toBe(false);
  });

  test.skipIf(process.platform === 'win32')('is private, and is made so again', async () => {
    const { options, file } = await homeWithSecret();
    expect(statSync(file).mode & 0o777).toBe(0o600);
    chmodSync(file, 0o644);
    await openVault(options);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  test('holds one key for all who race to make it', async () => {
    const { options } = newHome();
    const inChildren = [1, 2, 3].map(async () => (await callInChild('exportKey', options)).stdout);
    const keys = await Promise.all([...inChildren, ...Array.from({ length: 8 }, () => exportKey(options))]);
    expect([...new Set(keys)].map((key) => `${key}\n`)).toEqual(contentsOf(dirname(options.file)));
  });

  test('still works after a Windows editor has saved it', async () => {
    const { options, file, key } = await homeWithSecret();
    writeFileSync(file, `\ufeff${key.toUpperCase()}\r\n`);
    expect(await exportKey(options)).toBe(key);
  });

  test.each([
    ['empty', '', 'damaged'],
    ['cut short', 'ab'.repeat(20), 'damaged'],
    ['another key', 'ab'.repeat(32), 'not the one that sealed'],
  ])('is reported and left alone when it is %s', async (_state, content, reason) => {
    const { options, file } = await homeWithSecret();
    writeFileSync(file, content);
    await expect(openVault(options)).rejects.toMatchObject(refusal(reason));
    expect(await keyStatus(options)).toMatchObject({ state: 'unavailable', error: refusal(reason) });
    expect(readFileSync(file, 'utf8')).toBe(content);
  });

  test('is not made anew while secrets depend on the lost one', async () => {
    const { options, file } = await homeWithSecret();
    rmSync(file);
    await expect(openVault(options)).rejects.toMatchObject(refusal('is missing'));
    expect(existsSync(file)).toBe(false);
  });
});

describe('a key from the environment', () => {
  test.each(['hex', 'base64'] as const)('works in %s with no file', async (encoding) => {
    const { withEnv, file, key } = await homeWithSecret();
    rmSync(file);
    const options = withEnv({ [KEY_VARIABLE]: Buffer.from(key, 'hex').toString(encoding) });
    expect(await exportKey(options)).toBe(key);
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: 'environment' });
    expect(existsSync(file)).toBe(false);
  });

  test.each(['a passphrase', 'ab'.repeat(32)])('is refused, and not repeated, when it is %j', async (supplied) => {
    const status = await keyStatus((await homeWithSecret()).withEnv({ [KEY_VARIABLE]: supplied }));
    expect(status).toMatchObject({ error: refusal(KEY_VARIABLE) });
    expect(JSON.stringify(status)).not.toContain(supplied);
  });

  test('restores a damaged file, whose bytes are kept', async () => {
    const { options, withEnv, file, key } = await homeWithSecret();
    writeFileSync(file, 'damaged');
    await moveKey('file', withEnv({ [KEY_VARIABLE]: key }));
    expect(await exportKey(options)).toBe(key);
    expect(contentsOf(dirname(file))).toContain('damaged');
  });
});

describe.skipIf(process.platform !== 'linux')('the keyring, with a stand-in for secret-tool', () => {
  test('takes the key and gives it back, leaving no copy and using no command line', async () => {
    const { options, dir, file, key } = await homeWithSecret();
    writeFileSync(`${file}.interrupted.draft`, key);
    await moveKey('keyring', options);
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: 'keyring' });
    expect(contentsOf(dirname(file)).join()).not.toContain(key);

    await moveKey('file', options);
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: 'file' });
    expect(contentsOf(join(dir, 'keyring'))).not.toContain(key);
    expect(readFileSync(join(dir, 'keyring.log'), 'utf8')).not.toContain(key);
  });

  test.each([
    ['is not installed', { PATH: '/nonexistent' }, undefined],
    ['gave no answer', { FAULT: 'hang' }, 200],
    ['did not give back the key', { FAULT: 'garble' }, undefined],
  ])('leaves the key in its file when it %s', async (reason, env, keyringTimeoutMs) => {
    const { options, withEnv } = await homeWithSecret();
    await expect(moveKey('keyring', { ...withEnv(env), keyringTimeoutMs })).rejects.toMatchObject(refusal(reason));
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: 'file' });
  });

  test('is reached from a process that was not told of the session bus, or else names the likely cause', async () => {
    const { options, dir, withEnv } = await homeWithSecret();
    const bare = withEnv({ NEEDS_BUS: 'yes', XDG_RUNTIME_DIR: dir });
    await expect(moveKey('keyring', bare)).rejects.toMatchObject({ remedy: { action: 'stop-daemon' } });
    writeFileSync(join(dir, 'bus'), '');
    await moveKey('keyring', bare);
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: 'keyring' });
  });

  test('is never a reason to make a new key when it has lost the entry', async () => {
    const { options, dir } = newHome();
    await moveKey('keyring', options);
    rmSync(join(dir, 'keyring'), { recursive: true });
    await expect(openVault(options)).rejects.toMatchObject(refusal('does not hold the key'));
  });

  test.each([
    ['keyring', 'before store'],
    ['keyring', 'after store'],
    ['keyring', 'after lookup'],
    ['file', 'after lookup'],
    ['file', 'before clear'],
    ['file', 'after clear'],
  ] as const)('a move to the %s that is killed %s loses nothing, and can be repeated', async (to, moment) => {
    const { options, withEnv, key } = await homeWithSecret();
    if (to === 'file') await moveKey('keyring', options);
    expect((await callInChild('moveKey', to, withEnv({ FAULT: `die ${moment}` }))).signal).toBe('SIGKILL');
    expect(await exportKey(options)).toBe(key);
    await moveKey(to, options);
    expect(await keyStatus(options)).toMatchObject({ state: 'ready', place: to });
  });
});
