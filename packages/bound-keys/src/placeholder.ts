import { createHash } from 'node:crypto';

/** Plain JSON, which can travel to a worker. */
export interface BoundKey {
  name: string;
  key: string;
  /** What the plugin has in its place. */
  placeholder: string;
  /** `HOST` or `HOST:PORT`. The default port is 443. */
  hosts: string[];
}

/** Anything shorter would turn up by chance in requests and responses. */
const MIN_KEY_LENGTH = 8;

/** A prefix is given away only if this much of the key follows it. */
const MIN_HIDDEN_LENGTH = 12;
const PREFIX_WORD = /^(?:[a-z]{2,7}\d{0,2}|v\d|[A-Z]{2,4})[_.-]/;
const MAX_PREFIX_WORDS = 3;
const UNSEPARATED_PREFIX = /^(?:AIza|AKIA|ASIA|eyJ)/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const HEX = '0123456789abcdef';
const ALPHANUMERIC = `${HEX}ghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ`;

/** Why a value cannot be bound, as a clause. */
export function whyUnfit(key: string): string | undefined {
  if (key.length < MIN_KEY_LENGTH) return `its value is shorter than ${MIN_KEY_LENGTH} characters`;
  return /\p{Cc}/u.test(key)
    ? 'its value has a line break or a control character, which no header can carry'
    : undefined;
}

/**
 * A stand-in that passes a client's checks of the format: it has the key's prefix, such as `sk-proj-`, and its length in
 * bytes, and it is hexadecimal or a UUID if the key is. The rest depends on `seed` alone. It needs no escaping anywhere.
 */
export function placeholderFor(key: string, seed: string): string {
  const prefix = UUID.test(key) ? '' : prefixOf(key);
  const hidden = key.slice(prefix.length);
  const alphabet = UUID.test(hidden) || /^[\da-f]+$/i.test(hidden) ? HEX : ALPHANUMERIC;
  const bytes = createHash('shake256', { outputLength: Buffer.byteLength(hidden) })
    .update(seed)
    .digest();
  const keepsDashes = UUID.test(hidden);
  const characters = Array.from(bytes, (byte, index) =>
    keepsDashes && hidden[index] === '-' ? '-' : alphabet[byte % alphabet.length],
  );
  return prefix + characters.join('');
}

function prefixOf(key: string): string {
  const shown = key.slice(0, -MIN_HIDDEN_LENGTH);
  let prefix = '';
  for (let words = 0; words < MAX_PREFIX_WORDS; words++)
    prefix += PREFIX_WORD.exec(shown.slice(prefix.length))?.[0] ?? '';
  return prefix || (UNSEPARATED_PREFIX.exec(shown)?.[0] ?? '');
}
