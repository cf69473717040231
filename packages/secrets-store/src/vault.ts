import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { PlugyardError } from '@plugyard/core';
import { fingerprintOf, unavailable } from './key.js';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
/** `v1.FINGERPRINT.BODY`, where the body is the nonce, the ciphertext and the tag in base64url. */
const SEALED = /^v1\.([0-9a-f]{12})\.([\w-]+)$/;

/** Whose secret it is, such as `[instance, name]`. It appears in errors. */
export type SealContext = readonly string[];

export interface Vault {
  /** Gives printable text, which opens only under the same key and the same context. */
  seal(value: string, context: SealContext): string;
  /** @throws KEY_UNAVAILABLE when another key sealed it, and STORE_DAMAGED when it was changed or moved. */
  open(sealed: string, context: SealContext): string;
}

export function createVault(key: Buffer): Vault {
  const fingerprint = fingerprintOf(key);
  const header = `v1.${fingerprint}`;
  // As JSON, ['a', 'bc'] and ['ab', 'c'] stay apart.
  const authenticated = (context: SealContext): Buffer => Buffer.from(JSON.stringify([header, ...context]));

  return {
    seal(value, context) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv(CIPHER, key, nonce).setAAD(authenticated(context));
      const body = Buffer.concat([nonce, cipher.update(value, 'utf8'), cipher.final(), cipher.getAuthTag()]);
      return `${header}.${body.toString('base64url')}`;
    },

    open(sealed, context) {
      const [, sealer, encoded] = SEALED.exec(sealed) ?? [];
      if (encoded === undefined) throw damaged(context);
      if (sealer !== fingerprint) {
        const hint = `Restore the key with the fingerprint ${sealer}, or set the secret again.`;
        throw unavailable(`The secret ${context.join('/')} was sealed with another key.`, hint);
      }
      const body = Buffer.from(encoded, 'base64url');
      try {
        const decipher = createDecipheriv(CIPHER, key, body.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
        decipher.setAAD(authenticated(context)).setAuthTag(body.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(body.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
      } catch {
        throw damaged(context);
      }
    },
  };
}

/** The fingerprint of the key that sealed it, unless it is too damaged to tell. */
export function sealedBy(sealed: string): string | undefined {
  return SEALED.exec(sealed)?.[1];
}

function damaged(context: SealContext): PlugyardError {
  return new PlugyardError(
    'STORE_DAMAGED',
    `The secret ${context.join('/')} is damaged, or was saved for another instance or name.`,
    {
      hint: 'Set it again. The other secrets are not affected.',
    },
  );
}
