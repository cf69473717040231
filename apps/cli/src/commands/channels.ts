import type { ChannelView } from '@plugyard/host-daemon/client';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { green, lines, yellow } from '../terminal/layout.js';
import { withExamples } from './help.js';

export function addChannelCommands(plugins: Command, session: Session): void {
  withExamples(
    plugins.command('pair'),
    'plugyard plugins pair webphone',
    'plugyard plugins pair whatsapp --code +15550100001',
  )
    .summary("link a chat channel's account")
    .description(
      'Draws a QR code to scan, and waits until the account is linked. Without a terminal it prints the code and ends. It starts the daemon if none is running.',
    )
    .argument('<id>')
    .option('--code <phone>', 'get a pairing code for the account with this number instead')
    .action((id: string, { code }: { code?: string }) => pair(session, id, code));

  plugins
    .command('unlink')
    .description("unlink a chat channel's account")
    .argument('<id>')
    .option('--device <device>', 'unlink only this one of the devices that plugins info lists')
    .action(async (id: string, { device }: { device?: string }) => {
      const channel = await (await daemonFor(session, id)).channels.unlink(id, device);
      session.report(channel, () =>
        device === undefined
          ? `Unlinked ${channel.id}. To link it again, run: plugyard plugins pair ${channel.id}`
          : `Unlinked ${device} from ${channel.id}.`,
      );
    });

  plugins
    .command('test')
    .description('send yourself a message on a chat channel')
    .argument('<id>')
    .action(async (id: string) => {
      const channel = await (await daemonFor(session, id)).channels.test(id, { signal: session.signal });
      session.report(channel, (it) => lines(green(`${it.id} has sent you a message.`), warningsView(it)));
    });
}

export function addChatCommand(program: Command, session: Session): void {
  withExamples(program.command('chat'), 'plugyard chat', 'echo "What is on my list?" | plugyard chat')
    .summary('talk to an agent that uses your plugins')
    .description(
      'Opens a chat with the agent, and starts the daemon if none is running. /help lists the commands. Ctrl-C stops a turn, and Ctrl-D leaves. Without a terminal, each line of stdin is one message.',
    )
    .action(async () => {
      if (session.isJson)
        throw new UsageError('A chat has no JSON form.', 'The API has one: see chat.open and chat.send.');
      await (await import('../chat/chat.js')).chat(session);
    });
}

/** The last step of a setup, for a channel that has an account and is not linked yet. */
export async function offerToLink(session: Session, id: string): Promise<void> {
  const host = await session.host();
  const { channel, status } = await host.plugins.info(id);
  if (channel !== 'whatsapp' || status === 'needs-setup' || status === 'disabled' || session.isJson) return;
  const { state, devices } = (await host.channels.info(id)).status;
  if (state === 'connected') return;
  const later = (): void => session.say(id, (name) => `To link it, run: plugyard plugins pair ${name}`);
  if (!session.isInteractive) return later();
  const { select, text } = await import('@clack/prompts');
  const { signal } = session;
  const options = [
    { value: 'qr', label: 'With a QR code' },
    // A channel that links devices of its own has no phone number to send a code to.
    ...(devices ? [] : [{ value: 'code', label: 'With a pairing code' }]),
    { value: 'later', label: 'Later' },
  ];
  const way = await select({ message: 'Link it now?', options, signal });
  if (way === 'qr') return pair(session, id, undefined);
  const phone = way === 'code' && (await text({ message: 'The number of the account, with its country code', signal }));
  return typeof phone === 'string' && phone ? pair(session, id, phone) : later();
}

async function pair(session: Session, id: string, phone: string | undefined): Promise<void> {
  const { channels } = await daemonFor(session, id);
  const { codeView } = await import('../views/pairing.js');
  const status = await channels.pair(id, {
    phone,
    wait: session.isInteractive,
    signal: session.signal,
    onStatus: (fresh) => session.say(fresh, (shown) => lines(codeView(shown), 'Waiting for it to be linked…')),
  });
  const channel = await channels.info(id);
  session.report(status, (shown) =>
    shown.state === 'connected' && !(shown.devices && (shown.qr || shown.pairCode))
      ? green(`${channel.id} is linked${shown.account ? ` as ${shown.account}` : ''}.`)
      : codeView(shown),
  );
  session.say(channel, warningsView);
}

/** A mistyped id is reported before a daemon is started for it. */
async function daemonFor(session: Session, id: string): ReturnType<Session['daemon']> {
  await (await session.host()).channels.info(id);
  return session.daemon();
}

function warningsView({ warnings }: ChannelView): string {
  return lines(warnings.map(yellow));
}
