import type { FlowKind, MissingRequirement } from '@plugyard/host';
import type { Installed } from '@plugyard/host-daemon/consent';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { valueOrStdin } from '../terminal/ask.js';
import { dim, green, indent, lines, plural, wrap, yellow } from '../terminal/layout.js';
import { errorView } from '../views/error.js';
import { keyNoticeView, offersView } from '../views/keys.js';
import { settingsView } from '../views/plugins.js';
import { toolChangesView } from '../views/preview.js';
import { exampleCall, toolToTry } from '../views/tools.js';
import { offerBindings } from './bindings.js';
import { offerToLink } from './channels.js';
import { offerGrants } from './grants.js';
import { withExamples } from './help.js';
import { offerToSignIn } from './login.js';
import { dueReviews, offerReviews } from './review.js';

export function addSettingCommands(plugins: Command, session: Session): void {
  plugins
    .command('setup')
    .description("answer a plugin's setup questions")
    .argument('<id>')
    .action((id: string) => openDialog(session, id, 'setup'));

  plugins
    .command('open')
    .alias('menu')
    .description("open a plugin's settings menu")
    .argument('<id>')
    .action((id: string) => openDialog(session, id, 'menu'));

  withExamples(
    plugins.command('set'),
    'plugyard plugins set weather unit f',
    'plugyard plugins set weather WEATHER_API_KEY - < key.txt',
    "plugyard plugins set weather unit ''",
  )
    .description('change one setting or secret')
    .argument('<id>')
    .argument('<key>')
    .argument('<value...>', '- reads it from stdin, and an empty one goes back to the default')
    .action(async (id: string, key: string, words: string[]) => {
      const saved = await (await session.host()).settings.set(id, key, await valueOrStdin(session, words.join(' ')));
      session.report(saved, ({ said, notice, missing }) =>
        lines(said, keyNoticeView(notice), missingView(id, missing)),
      );
      await showNotices(session, id);
      await offerGrants(session, id);
    });
}

/** Without a terminal there is nobody to ask, so this shows the settings and how to change them. */
async function openDialog(session: Session, id: string, kind: FlowKind): Promise<void> {
  const host = await session.host();
  if (!session.isInteractive) {
    const howTo = dim(`Change one with: plugyard plugins set ${id} KEY VALUE`);
    session.report(await host.settings.list(id), (fields) =>
      fields.length > 0 ? lines(settingsView(fields), howTo) : 'It has no settings.',
    );
    if (!session.isJson) session.note((await host.plugins.info(id)).keys, (keys) => offersView(id, keys));
    return offerGrants(session, id);
  }
  if (kind === 'setup') await offerBindings(session, id);
  const { runDialog } = await import('../terminal/dialog.js');
  const { missing } = await runDialog(session, id, kind);
  const missingKeys = missing.map(({ key }) => key);
  session.say(missingKeys, (keys) => missingView(id, keys) || green(`${id} is set up.`));
  await showNotices(session, id);
  await offerGrants(session, id);
  if (kind !== 'setup') return;
  if ((await host.plugins.info(id)).status === 'needs-sign-in') await offerToSignIn(session, id, true);
  else await offerReviews(session, [id]);
  await offerToLink(session, id);
}

/** Asks for the settings of a plugin that is new or lacks some, and shows its status and what to try next. */
export async function finishInstall(
  session: Session,
  { outcome, isNew, isSetupDue }: Installed,
  step: { verb: string; askSettings: boolean; yes?: boolean },
): Promise<void> {
  const host = await session.host();
  const { id } = outcome;
  session.say(outcome, ({ version }) => green(`${step.verb} ${id} ${version}.`));
  if (!session.isJson)
    session.note(outcome.scriptProblems ?? [], (problems) => lines(problems.map((text) => yellow(text))));
  if (outcome.toolChanges) session.say(outcome.toolChanges, toolChangesView);
  let { problem } = outcome;
  const isDue = step.askSettings && session.isInteractive && isSetupDue;
  if (isDue && (await host.settings.begin(id, 'setup')).view.type !== 'done') {
    await (await import('../terminal/dialog.js')).runDialog(session, id, 'setup');
    if (problem && outcome.status !== 'disabled') ({ problem } = await host.plugins.enable(id, session.watch));
  }
  await offerGrants(session, id);
  if (!problem)
    await offerReviews(session, isNew ? [id] : await dueReviews(session, outcome.plugin), {
      yes: step.yes,
      isNew,
      outcomes: [outcome],
    });
  if (session.isJson) return session.report(outcome, () => '');

  const info = await host.plugins.info(id);
  if (isNew) session.note(info.keys, (keys) => offersView(id, keys));
  if (info.status === 'needs-setup')
    session.say(info, ({ detail }) => `${yellow(detail ?? '')} Run: plugyard plugins setup ${id}`);
  else if (info.status === 'needs-sign-in') await offerToSignIn(session, id, step.askSettings);
  else if (problem) session.note(problem, (error) => lines(yellow('It cannot run yet:'), indent(errorView(error))));
  else {
    session.say(info, ({ tools, toolProblems }) => {
      const example = toolToTry(tools);
      const off = tools.filter(({ switchedOn }) => !switchedOn).length;
      return lines(
        toolProblems.filter(({ kind }) => kind === 'missing').map(({ message }) => yellow(message)),
        off > 0 &&
          `${plural(off, 'tool')} ${off === 1 ? 'is' : 'are'} off for agents. Choose with: plugyard tools ${id}`,
        isNew && !info.channel && example && `Try it: ${exampleCall(example)}`,
      );
    });
  }
  await showNotices(session, id);
  if (isNew && step.askSettings && !problem) await offerToLink(session, id);
}

async function showNotices(session: Session, id: string): Promise<void> {
  if (session.isJson) return;
  const commandFor = ({ kind, name }: MissingRequirement): string =>
    kind === 'provider' ? `plugyard providers set ${name}` : `plugyard secrets set ${id} ${name}`;
  const notices = await (await session.host()).settings.takeNotices(id);
  session.note(notices, (told) =>
    lines(told.map((notice) => `${wrap(notice.message)}\n  ${dim(`$ ${commandFor(notice)}`)}`)),
  );
}

function missingView(id: string, keys: string[]): string {
  return keys.length === 0
    ? ''
    : `${yellow(`It still needs a value for ${keys.join(', ')}.`)} Run: plugyard plugins setup ${id}`;
}
