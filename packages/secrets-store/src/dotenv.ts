import { readFile } from 'node:fs/promises';
import { decodeUtf8, hasSystemCode, messageOf, PlugyardError } from '@plugyard/core';

/**
 * Reads a `.env` file as dotenv does, with no expansion of `$NAME`. An absent file is empty.
 * @throws SETTING_INVALID when the file cannot be read or is not UTF-8.
 */
export async function readDotenv(file: string): Promise<Map<string, string>> {
  let text: string | undefined;
  try {
    text = decodeUtf8(await readFile(file));
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT')) return new Map();
    throw new PlugyardError('SETTING_INVALID', `${file} cannot be read: ${messageOf(error)}`, {
      hint: 'Make it a file that you can read, or remove it.',
      cause: error,
    });
  }
  // UTF-16 with no byte-order mark decodes as UTF-8, with a NUL beside each letter.
  if (text === undefined || text.includes('\0')) {
    throw new PlugyardError('SETTING_INVALID', `${file} is not UTF-8 text.`, {
      hint: 'Save it as UTF-8. Windows PowerShell writes UTF-16 unless it is given -Encoding utf8.',
    });
  }
  const { default: dotenv } = await import('dotenv');
  return new Map(Object.entries(dotenv.parse(text)));
}
