import type { Database } from '../store/database.js';
import type { Secrets } from './secrets.js';

/**
 * An address that the owner typed may hold a password or a token. Only its plain form is stored and shown, and
 * the whole of it is sealed under that form.
 */
const OWNER = 'address:';

export function plainAddress(address: string): string {
  const url = /^https?:/i.test(address) ? URL.parse(address) : undefined;
  return url ? url.origin + url.pathname : address;
}

export async function rememberAddress(secrets: Secrets, address: string): Promise<void> {
  const plain = plainAddress(address);
  if (plain === address) secrets.remove(OWNER, plain);
  else secrets.write(await secrets.unlock(), OWNER, plain, address);
}

export async function wholeAddress(secrets: Secrets, plain: string): Promise<string> {
  return (await secrets.readAll(OWNER, [plain]))[plain] ?? plain;
}

/** Deletes the sealed form, unless a source or a package still comes from there. */
export function forgetUnusedAddress(database: Database, plain: string): void {
  database.run(
    `DELETE FROM secrets WHERE owner = ? AND name = ?
     AND name NOT IN (SELECT url FROM sources UNION SELECT origin ->> 'ref' FROM packages WHERE origin ->> 'kind' = 'url')`,
    OWNER,
    plain,
  );
}
