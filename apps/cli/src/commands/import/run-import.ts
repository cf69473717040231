import { PlugyardError } from '@plugyard/core';
import type { ImportOptions, ImportPlan } from '@plugyard/host';
import { ownProgram, type Session } from '../../session.js';
import { plural } from '../../terminal/layout.js';
import { oneLine } from '../../terminal/printable.js';
import { importPlanView, type ImportResult, importResultView, undoneView } from '../../views/import.js';
import type { ImportFlags } from '../import.js';
import { offerReviews } from '../review.js';
import { installEach } from './install-each.js';

export async function runImport(session: Session, from: string | undefined, flags: ImportFlags): Promise<void> {
  const { clients, imports, plugins } = await session.host();
  // A daemon has another environment than this shell, in which the client's variables are set.
  const options: ImportOptions = { from, cwd: process.cwd(), env: process.env as Record<string, string> };
  const draft = await imports.plan(options);
  if (flags.dryRun) return session.report(draft, importPlanView);
  if (session.isInteractive && !flags.yes) options.answers = await askForMissing(session, draft);

  const result: ImportResult = await imports.preview({ ...options, ...session.watch });
  session.say(result, importPlanView);
  const count = result.servers.filter(({ preview }) => preview).length;
  const maySwitch = flags.switch && result.servers.some(({ id }) => id);
  if (count > 0 || maySwitch) {
    const steps = [count > 0 && `add ${plural(count, 'server')}`, maySwitch && 'switch the settings above to Plugyard'];
    const question = `Go ahead, and ${steps.filter(Boolean).join(' and ')}?`;
    await installEach(session, result.servers, { question, flags }, async (_, { ticket, ...consent }) =>
      ticket ? plugins.install({ ticket }, consent) : undefined,
    );
  }
  if (flags.switch) result.switched = await imports.switch(await clients.server({ program: ownProgram() }), options);
  const outcomes = result.servers.flatMap(({ outcome }) => outcome ?? []);
  const running = outcomes.filter(({ problem }) => !problem).map(({ id }) => id);
  await offerReviews(session, running, { yes: flags.yes, isNew: true, outcomes });
  session.report(result, importResultView);
  if ([...result.files, ...result.servers, ...(result.switched ?? [])].some(({ error }) => error)) process.exitCode = 1;
}

export async function undoImport(session: Session, from: string | undefined): Promise<void> {
  const undone = await (await session.host()).imports.undo({ from, cwd: process.cwd() });
  session.report(undone, undoneView);
  if (undone.some(({ error }) => error)) process.exitCode = 1;
}

/** A server for which every answer is empty is left in the client. */
async function askForMissing(session: Session, { servers }: ImportPlan): Promise<Record<string, string>> {
  const { password, text } = await import('@clack/prompts');
  const typed = new Map<string, string>();
  const answers = new Map<string, string>();
  for (const { name, missing = [] } of servers) {
    for (const { id, label, isSecret } of missing.filter((question) => !typed.has(question.id))) {
      const message = oneLine(`${name} needs ${label}. Leave it empty to skip it.`);
      const answer = await (isSecret ? password : text)({ message, signal: session.signal });
      if (typeof answer === 'symbol') throw new PlugyardError('CANCELLED', 'Nothing was changed.');
      typed.set(id, (answer as string | undefined)?.trim() ?? '');
    }
    if (missing.some(({ id }) => typed.get(id))) for (const { id } of missing) answers.set(id, typed.get(id) ?? '');
  }
  return Object.fromEntries(answers);
}
