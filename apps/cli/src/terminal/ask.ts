import { addAbortSignal } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { PlugyardError } from '@plugyard/core';
import { type Session, UsageError } from '../session.js';
import { oneLine } from './printable.js';

/** Resolves if the owner agrees, by a flag or by answering. With nobody to ask, it says which flag to pass. */
export async function requireConsent(
  session: Session,
  question: string,
  isGiven: boolean | undefined,
  flag = '--yes',
): Promise<void> {
  if (isGiven) return;
  if (!session.isInteractive) {
    throw new PlugyardError('CONSENT_REQUIRED', 'Nothing was changed: this needs your consent.', {
      hint: `Run it again with ${flag}, or in a terminal.`,
    });
  }
  if (!(await agrees(session, question))) throw new PlugyardError('CANCELLED', 'Nothing was changed.');
}

/** Asks in the terminal. The default is no. */
export async function agrees(session: Session, question: string): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message: oneLine(question), initialValue: false, signal: session.signal })) === true;
}

/** The value as typed, or all of stdin for `-`. A command before the pipe that failed must not clear a setting. */
export async function valueOrStdin(session: Session, value: string): Promise<string> {
  if (value !== '-') return value;
  const text = await readAll(addAbortSignal(session.signal, process.stdin));
  if (!text.trim()) throw new UsageError('Nothing came on stdin, so nothing was changed.');
  return text;
}

/** A secret that is left off the command line is asked for, so that it stays out of the shell's history. */
export async function readSecret(session: Session, value: string | undefined, question: string): Promise<string> {
  if (value !== undefined) return valueOrStdin(session, value);
  if (!session.isInteractive)
    throw new UsageError('The value is missing.', 'Pass - in its place, and the value on stdin.');
  const { password } = await import('@clack/prompts');
  const answer = await password({ message: oneLine(question), signal: session.signal });
  if (typeof answer !== 'string' || !answer) throw new PlugyardError('CANCELLED', 'Nothing was changed.');
  return answer;
}
