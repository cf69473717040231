import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isJsonObject, type Pin, PINNED_FOLDER, tryParseJson } from '@plugyard/core';

export const PIN_FILE = `${PINNED_FOLDER}/pin.json`;

/** What the host recorded when it installed the package that a launcher names. It replaces any that a plugin ships. */
export async function readPin(dir: string): Promise<Pin | undefined> {
  const pin = tryParseJson(await readFile(join(dir, PIN_FILE), 'utf8').catch(() => ''));
  return isJsonObject(pin) ? (pin as unknown as Pin) : undefined;
}
