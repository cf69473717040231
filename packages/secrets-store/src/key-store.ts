import { randomBytes, randomUUID } from 'node:crypto';
import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import { fingerprintOf, KEY_BYTES, parseKey, unavailable } from './key.js';
import { createKeyFile, backUpKeyFile, readKeyFile, removeDrafts, replaceKeyFile } from './key-file.js';
import { type KeyringOptions, systemKeyring } from './keyring.js';
import { createVault, sealedBy, type Vault } from './vault.js';

/** The variable of `env` that supplies the key, ahead of the file and the keyring. */
export const KEY_VARIABLE = 'PLUGYARD_SECRETS_KEY';

export interface KeyOptions extends KeyringOptions {
  /** The key file, such as `secrets.key` in the home. */
  file: string;
  /** Any one sealed value of the store, or `undefined` when it has none. It says which key is the right one. */
  sealedSample: string | undefined;
}

export type KeyPlace = 'file' | 'keyring' | 'environment';

export type KeyStatus =
  | { state: 'ready'; place: KeyPlace; fingerprint: string }
  /** No key has been needed yet. */
  | { state: 'none' }
  | { state: 'unavailable'; error: ErrorInfo };

interface FoundKey {
  key: Buffer;
  place: KeyPlace;
}

/**
 * Loads the key. One is made only when there is neither a key file nor a sealed value.
 * @throws KEY_UNAVAILABLE when the key is missing, damaged, locked away or not the one that sealed the sample.
 */
export async function openVault(options: KeyOptions): Promise<Vault> {
  return createVault(await obtainKey(options));
}

/** The key as `KEY_VARIABLE` takes it. It also stays where it is. */
export async function exportKey(options: KeyOptions): Promise<string> {
  return (await obtainKey(options)).toString('hex');
}

/** Says where the key is and whether it works. It makes no key and does not throw. */
export async function keyStatus(options: KeyOptions): Promise<KeyStatus> {
  try {
    const found = await findKey(options);
    return found ? { state: 'ready', place: found.place, fingerprint: fingerprintOf(found.key) } : { state: 'none' };
  } catch (error) {
    return { state: 'unavailable', error: toErrorInfo(error, 'KEY_UNAVAILABLE') };
  }
}

/**
 * Moves the key in use. If the process dies at any point, the key file still holds or names a complete key.
 * With the key in `KEY_VARIABLE`, this also restores a lost or damaged key file.
 */
export async function moveKey(to: 'file' | 'keyring', options: KeyOptions): Promise<void> {
  const { file } = options;
  const key = await obtainKey(options);
  const keyring = systemKeyring(options);
  const before = await readKeyFile(file);
  let keyBefore = before.kind === 'file' ? before.key : undefined;
  if (before.kind === 'keyring') keyBefore = await keyring.read(before.entry).then(parseKey, () => undefined);
  const heldThisKey = keyBefore?.equals(key) ?? false;
  if (heldThisKey && before.kind === to) return;

  if (!heldThisKey && before.kind !== 'absent') await backUpKeyFile(file);
  await replaceKeyFile(file, to === 'file' ? { kind: to, key } : { kind: to, entry: await addToKeyring(key, options) });
  if (to === 'keyring') await removeDrafts(file);
  if (heldThisKey && before.kind === 'keyring') await keyring.remove(before.entry);
}

/** Each move gets an entry of its own, so that a move back that runs at the same time cannot remove it. */
async function addToKeyring(key: Buffer, options: KeyOptions): Promise<string> {
  const keyring = systemKeyring(options);
  const entry = randomUUID();
  await keyring.store(entry, key.toString('hex'));
  if (parseKey(await keyring.read(entry))?.equals(key)) return entry;
  throw unavailable('The system keyring did not give back the key that it was given.', 'The key stays where it was.');
}

async function obtainKey(options: KeyOptions): Promise<Buffer> {
  let found = await findKey(options);
  if (!found) {
    await createKeyFile(options.file, { kind: 'file', key: randomBytes(KEY_BYTES) });
    found = await findKey(options);
  }
  if (!found)
    throw unavailable(`The key file ${options.file} is a broken link.`, 'Restore its target, or remove the link.');
  // With nothing sealed yet, an earlier try at making the key may have been killed.
  if (options.sealedSample === undefined && found.place === 'file') await removeDrafts(options.file);
  return found.key;
}

async function findKey(options: KeyOptions): Promise<FoundKey | undefined> {
  const { file, sealedSample } = options;
  const found = keyFromEnvironment(options) ?? (await keyFromFile(options));
  if (sealedSample === undefined) return found;
  if (!found) throw unavailable(`Secrets are saved, but their key file ${file} is missing.`, howToRecover(options));

  const [needed, actual] = [sealedBy(sealedSample), fingerprintOf(found.key)];
  if (needed === undefined || needed === actual) return found;
  const where = { file, keyring: 'the system keyring', environment: KEY_VARIABLE }[found.place];
  throw unavailable(
    `The key in ${where} (fingerprint ${actual}) is not the one that sealed the saved secrets (${needed}).`,
    found.place === 'environment' ? `Correct ${KEY_VARIABLE}, or unset it to use the key file.` : howToRecover(options),
  );
}

function keyFromEnvironment({ env }: KeyOptions): FoundKey | undefined {
  const text = env[KEY_VARIABLE];
  if (!text) return undefined;
  const key = parseKey(text);
  if (key) return { key, place: 'environment' };
  throw unavailable(
    `${KEY_VARIABLE} is not a key of ${KEY_BYTES} bytes in hex or base64.`,
    `Give it the exported key. For a home with no secrets yet, "openssl rand -hex ${KEY_BYTES}" makes one.`,
  );
}

async function keyFromFile(options: KeyOptions): Promise<FoundKey | undefined> {
  const record = await readKeyFile(options.file);
  if (record.kind === 'absent') return undefined;
  if (record.kind === 'file') return { key: record.key, place: 'file' };
  if (record.kind === 'damaged') {
    throw unavailable(`The key file ${options.file} is damaged, and was left as it is.`, howToRecover(options));
  }
  const key = parseKey(await systemKeyring(options).read(record.entry));
  if (key) return { key, place: 'keyring' };
  throw unavailable(`The system keyring's entry ${record.entry} is damaged.`, howToRecover(options));
}

function howToRecover({ file, sealedSample }: KeyOptions): string {
  if (sealedSample === undefined) return `No secret depends on it. Move ${file} away, and a new key is made.`;
  return `Restore the key file from a backup, or put the key in ${KEY_VARIABLE}. If it is lost for good, remove the saved secrets and set them again.`;
}
