import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { confirm, text } from '@clack/prompts';
import { type OwnerAnswer, type OwnerQuestion, Scope } from '@plugyard/core';
import pLimit from 'p-limit';
import { bold, lines } from './layout.js';
import { oneLine, printable } from './printable.js';

const oneAtATime = pLimit(1);

/** A question, asked in the terminal of the command that runs the plugin. Several take turns. */
export function askOwner(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer> {
  return oneAtATime<[], OwnerAnswer>(() => (signal.aborted ? { status: 'cancelled' } : ask(question, signal)));
}

async function ask(question: OwnerQuestion, signal: AbortSignal): Promise<OwnerAnswer> {
  const { title, prompt, link, media, answer } = question;
  await using scope = new Scope();
  let picture: string | undefined;
  if (media) {
    const dir = await mkdtemp(join(tmpdir(), 'plugyard-question-'));
    scope.defer(() => rm(dir, { recursive: true, force: true }));
    picture = join(dir, media.mimeType.replace('/', '.'));
    await writeFile(picture, media.data, 'base64');
  }
  const message = lines(bold(oneLine(title)), printable(prompt), link, picture && `The picture is in ${picture}`);
  const given = await (answer === 'text'
    ? text({ message, signal })
    : confirm({
        message,
        signal,
        ...(answer === 'done' ? { active: 'Done', inactive: 'Cancel' } : { initialValue: false }),
      }));
  if (given === true) return { status: 'answered', answer: 'done' };
  return typeof given === 'string' && given.trim()
    ? { status: 'answered', answer: given.trim() }
    : { status: 'declined' };
}
