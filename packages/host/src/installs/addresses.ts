import type { Parts } from '../parts.js';

/**
 * An address that the owner typed may hold a password or a token. Only its plain form is stored and shown, and
 * the whole of it is sealed under that form.
 */
const OWNER = 'address:';

export function plainAddress(address: string): string {
  const url = /^https?:/i.test(address) ? URL.parse(address) : undefined;
  return url ? url.origin + url.pathname : address;
}

export async function rememberAddress({ secrets }: Parts, address: string): Promise<void> {
  const plain = plainAddress(address);
  if (plain === address) forgetAddress({ secrets }, plain);
  else secrets.write(await secrets.unlock(), OWNER, plain, address);
}

export async function wholeAddress({ secrets }: Parts, plain: string): Promise<string> {
  return (await secrets.readAll(OWNER, [plain]))[plain] ?? plain;
}

export function forgetAddress({ secrets }: Pick<Parts, 'secrets'>, plain: string): void {
  secrets.remove(OWNER, plain);
}
