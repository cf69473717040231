import type { Binding } from '@plugyard/host';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { agrees } from '../terminal/ask.js';
import { bindingQuestion, bindingView } from '../views/keys.js';
import { withExamples } from './help.js';

export const BIND_HELP = 'keep from it each key whose host is known, as "secrets bind" does';

export function addBindingCommands(secrets: Command, session: Session): void {
  withExamples(secrets.command('bind'), 'plugyard secrets bind search BRAVE_API_KEY api.search.brave.com')
    .summary('let a plugin use a key that it never sees')
    .description(
      'Gives the plugin a placeholder, and puts the key in its place in the headers and the query of HTTPS requests to these hosts. A plugin that signs with its key needs the real one.',
    )
    .argument('<id>')
    .argument('<name>')
    .argument('<host...>', 'HOST, or HOST:PORT for a port other than 443. They replace any earlier ones')
    .action(async (id: string, name: string, hosts: string[]) =>
      session.report(await (await session.host()).secrets.bind(id, name, hosts), (key) => bindingView(id, key)),
    );

  secrets
    .command('unbind')
    .description('let a plugin read a key again')
    .argument('<id>')
    .argument('<name>')
    .action(async (id: string, name: string) =>
      session.report(await (await session.host()).secrets.unbind(id, name), (key) => bindingView(id, key)),
    );
}

/** One question for all the offers. With nobody to ask, the answer is no. */
export async function agreesToBind(session: Session, id: string, offers: Binding[] = []): Promise<boolean> {
  return offers.length > 0 && session.isInteractive && agrees(session, bindingQuestion(id, offers));
}

/** Call it before the plugin's keys are asked for, so that it never runs with them. */
export async function offerBindings(session: Session, id: string): Promise<void> {
  const { plugins, secrets } = await session.host();
  const offers = (await plugins.info(id)).keys.flatMap(({ name, offer }) => (offer ? { name, hosts: offer } : []));
  if (await agreesToBind(session, id, offers))
    for (const { name, hosts } of offers) await secrets.bind(id, name, hosts);
}
