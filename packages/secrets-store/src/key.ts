import { createHash } from 'node:crypto';
import { PlugyardError, type Remedy } from '@plugyard/core';

export const KEY_BYTES = 32;

/** Reads a key in hex or base64, as `openssl rand` prints them. Anything else gives `undefined`. */
export function parseKey(text: string): Buffer | undefined {
  const trimmed = text.trim();
  if (/^[0-9a-f]{64}$/i.test(trimmed)) return Buffer.from(trimmed, 'hex');
  return /^[\w+/-]{43}=$/.test(trimmed) ? Buffer.from(trimmed, 'base64') : undefined;
}

/** Names a key without giving anything of it away. */
export function fingerprintOf(key: Buffer): string {
  return createHash('sha256').update('plugyard key fingerprint').update(key).digest('hex').slice(0, 12);
}

export function unavailable(message: string, hint: string, more?: ErrorOptions & { remedy?: Remedy }): PlugyardError {
  return new PlugyardError('KEY_UNAVAILABLE', message, { hint, ...more });
}
