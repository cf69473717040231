import { existsSync } from 'node:fs';
import { PlugyardError, type ProcessSpec, truncate } from '@plugyard/core';

/** Linux refuses to start a program with a longer argument or `NAME=value`. */
const MAX_STRING_BYTES = process.platform === 'linux' ? 128 * 1024 - 1 : Number.POSITIVE_INFINITY;

/** Throws `START_FAILED` for what no process can be started with. It names a variable, but never quotes a value. */
export function checkSpec({ args, cwd, env }: ProcessSpec): void {
  for (const [name, value] of Object.entries(env)) {
    const subject = `The variable ${JSON.stringify(truncate(name, 80))}`;
    if (!/^[^=\0]+$/.test(name)) refuse(`${subject} has a name that no variable can have.`, 'Rename it.');
    checkString(subject, `${name}=${value}`);
  }
  for (const [index, arg] of args.entries()) checkString(`Argument ${index + 1}`, arg);
  if (!existsSync(cwd)) {
    refuse(`The working folder ${cwd} does not exist.`, 'Install the plugin again to restore its files.');
  }
}

function checkString(subject: string, text: string): void {
  // A NUL also separates bubblewrap's options, so one in a value could add options of its own.
  if (text.includes('\0')) refuse(`${subject} holds a NUL character.`, 'Set it again without that character.');
  if (Buffer.byteLength(text) > MAX_STRING_BYTES) {
    refuse(`${subject} is longer than the 128 KiB that the system allows.`, 'Pass long content in a file.');
  }
}

function refuse(message: string, hint: string): never {
  throw new PlugyardError('START_FAILED', message, { hint });
}
