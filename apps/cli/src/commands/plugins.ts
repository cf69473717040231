import { afterInstall } from '@plugyard/host-daemon/consent';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { lines } from '../terminal/layout.js';
import { channelView } from '../views/channel.js';
import { logView } from '../views/log.js';
import { infoView, limitsView, pluginsView } from '../views/plugins.js';
import { parseCount, withExamples } from './help.js';
import { type ConsentFlags, confirmInstall, UNCONFINED_HELP } from './install.js';
import { addReviewCommand } from './review.js';
import { finishInstall } from './settings.js';

export function addListCommand(plugins: Command, session: Session): void {
  plugins
    .command('list')
    .alias('ls')
    .description('list the installed plugins')
    .action(async () => session.report(await (await session.host()).plugins.list(), pluginsView));
}

export function addPluginCommands(plugins: Command, session: Session): void {
  addListCommand(plugins, session);

  plugins
    .command('info')
    .description("show a plugin's permissions, settings and tools")
    .argument('<id>')
    .action(async (id: string) => {
      const host = await session.host();
      const info = await host.plugins.info(id);
      const link = info.channel && (await host.channels.info(info.id));
      session.report({ ...info, link }, (it) => lines(infoView(it), it.link && channelView(it.link)));
    });

  addReviewCommand(plugins, session);

  plugins
    .command('logs')
    .description('show what a plugin has logged')
    .argument('<id>')
    .option('-n, --limit <count>', 'how many lines', parseCount, 50)
    .action(async (id: string, { limit }: { limit: number }) => {
      session.report(await (await session.host()).plugins.logs(id, { limit }), logView);
    });

  withExamples(
    plugins.command('limit'),
    'plugyard plugins limit browser idleMinutes 0',
    "plugyard plugins limit browser idleMinutes ''    # back to the home's value",
  )
    .description('override one of the limits that "info" shows, for one plugin')
    .argument('<id>')
    .argument('<key>')
    .argument('<value>')
    .action(async (id: string, key: string, value: string) =>
      session.report(await (await session.host()).plugins.setLimit(id, key, value), limitsView),
    );

  plugins
    .command('enable')
    .description('turn a plugin on, or install one that "scan" found')
    .argument('<id>')
    .option('-y, --yes', 'do not ask before installing a scanned folder')
    .option('--unconfined', UNCONFINED_HELP)
    .action(async (id: string, flags: ConsentFlags) => {
      const host = await session.host();
      const preview = await host.plugins.previewScanned(id, session.watch);
      // Without a terminal, naming a folder that "scan" has shown is the consent.
      const installed = preview
        ? await confirmInstall(session, preview, { ...flags, yes: flags.yes || !session.isInteractive })
        : afterInstall(await host.plugins.enable(id, { ...session.watch, unconfined: flags.unconfined }), false);
      await finishInstall(session, installed, { verb: 'Turned on', askSettings: true, yes: flags.yes });
    });

  plugins
    .command('disable')
    .description('turn a plugin off')
    .argument('<id>')
    .action(async (id: string) =>
      session.report(await (await session.host()).plugins.disable(id), (off) => `Turned off ${off.id}.`),
    );
}
