import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PlugyardError } from '@plugyard/core';
import { writePrivateFile } from '../private-file.js';
import { newSecret } from './tokens.js';

/** The given token, or else the one in the home, which is created on first use. The caller must hold the daemon's lock. */
export function ownerToken(home: string, given: string | undefined): string {
  const file = join(home, 'token');
  if (!given && !statSync(file, { throwIfNoEntry: false })) writePrivateFile(file, `${newSecret()}\n`);
  const token = (given || readFileSync(file, 'utf8')).trim();
  if (/^[!-~]+$/.test(token)) return token;
  throw new PlugyardError(
    'SETTING_INVALID',
    `The token in ${given ? 'PLUGYARD_TOKEN' : file} is empty, or holds a space or a character that is not ASCII.`,
    {
      hint: given ? 'Choose another, or unset it to have one made.' : 'Delete the file to have a new one made.',
    },
  );
}
