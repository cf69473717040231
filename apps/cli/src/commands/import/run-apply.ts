import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { decodeUtf8, PlugyardError } from '@plugyard/core';
import type { Session } from '../../session.js';
import { type AppliedPlugin, appliedView, applyPlanView } from '../../views/apply.js';
import type { ConsentFlags } from '../install.js';
import { offerReviews } from '../review.js';
import { installEach } from './install-each.js';

export async function runApply(session: Session, file: string, flags: ConsentFlags): Promise<void> {
  const text = decodeUtf8(
    await readFile(file).catch(() =>
      Promise.reject(new PlugyardError('NOT_FOUND', `${file} cannot be read.`, { hint: 'Check the path.' })),
    ),
  );
  if (text === undefined) {
    throw new PlugyardError('INPUT_INVALID', `${file} is not UTF-8 text.`, {
      hint: 'Write it with "plugyard export FILE", since Windows PowerShell\'s > writes UTF-16. A backup is restored.',
    });
  }
  const { inventory } = await session.host();
  const plugins: AppliedPlugin[] = await inventory.preview(text, { ...session.watch, cwd: dirname(resolve(file)) });
  session.say(plugins, applyPlanView);
  if (plugins.some(({ error }) => !error)) {
    const question = 'Install and set up these plugins, with these grants?';
    await installEach(session, plugins, { question, flags }, ({ id }, options) => inventory.apply(text, id, options));
  }
  const running = plugins.flatMap(({ outcome, instances }) => (outcome && !outcome.problem ? instances : []));
  const ids = running.map(({ id }) => id);
  await offerReviews(session, ids, { yes: flags.yes, outcomes: plugins.map(({ outcome }) => outcome) });
  session.report({ plugins }, appliedView);
  if (plugins.some(({ error }) => error)) process.exitCode = 1;
}
