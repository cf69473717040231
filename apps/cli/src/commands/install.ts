import { type ErrorInfo, toErrorInfo } from '@plugyard/core';
import type { Change, InstallPreview, ScanReport, SearchResult, ToolChanges } from '@plugyard/host';
import { type Installed, installWithConsent } from '@plugyard/host-daemon/consent';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { requireConsent } from '../terminal/ask.js';
import { bold, dim, green, indent, lines, red, table, yellow } from '../terminal/layout.js';
import { errorView } from '../views/error.js';
import { permissionsView } from '../views/plugins.js';
import { previewView, rollbackView } from '../views/preview.js';
import { agreesToBind, BIND_HELP } from './bindings.js';
import { parseCount, withExamples } from './help.js';
import { dueReviews, offerReviews } from './review.js';
import { finishInstall } from './settings.js';

export interface ConsentFlags {
  yes?: boolean;
  unconfined?: boolean;
  bind?: boolean;
}

export const UNCONFINED_HELP = 'where there is no jail, let it run without one (--yes does not imply this)';

export function addInstallCommands(plugins: Command, session: Session): void {
  withExamples(
    plugins.command('install').alias('add'),
    'plugyard plugins install ./my-plugin --yes',
    'plugyard plugins install weather-1.2.0.tgz',
    'plugyard plugins install github:owner/repo@v1.2.0',
    'plugyard plugins install https://example.com/my-plugin.zip',
  )
    .summary('show what a plugin asks for, and install it')
    .description('Shows what a plugin asks for, installs it once you agree, and asks for its settings.')
    .argument(
      '<source>',
      'a folder, a .tgz, .zip or .mcpb, a server.json, a URL, github:OWNER/REPO[@TAG], or an id from "search"',
    )
    .option('-y, --yes', 'agree to its permissions without being asked')
    .option('--bind', BIND_HELP)
    .option('--no-setup', 'do not ask for its settings')
    .option('--unconfined', UNCONFINED_HELP)
    .option('--from <source>', 'the catalog to take an id from, when several have it')
    .action(async (source: string, flags: ConsentFlags & { setup: boolean; from?: string }) => {
      const host = await session.host();
      const preview = await host.plugins.preview(source, { ...session.watch, cwd: process.cwd(), from: flags.from });
      const installed = await confirmInstall(session, preview, flags);
      await finishInstall(session, installed, { verb: 'Installed', askSettings: flags.setup, yes: flags.yes });
    });

  plugins
    .command('update')
    .alias('upgrade')
    .summary('update one plugin, or all')
    .description(
      'Fetches each plugin from where it was installed and shows what changed. You are asked only if it could then do more. The old version keeps serving unless the new one starts.',
    )
    .argument('[id]')
    .option('-y, --yes', 'agree to wider permissions without being asked')
    .option('--unconfined', UNCONFINED_HELP)
    .action((id: string | undefined, flags: ConsentFlags) => update(session, id, flags));

  plugins
    .command('rollback')
    .description('go back to the previous version and its settings')
    .argument('<id>')
    .option('--dry-run', 'only show the settings and permissions that would go back')
    .action(async (id: string, { dryRun }: { dryRun?: boolean }) => {
      const host = await session.host();
      if (dryRun) return session.report(await host.plugins.previewRollback(id), rollbackView);
      const outcome = await host.plugins.rollback(id, session.watch);
      session.report(outcome, ({ plugin, version }) => `${plugin} is back at ${version}.`);
    });

  plugins
    .command('uninstall')
    .alias('remove')
    .description('remove a plugin, and keep its settings and data unless you purge')
    .argument('<id>')
    .option('--purge', 'delete its settings, secrets, data and logs too')
    .option('-y, --yes', 'do not ask first')
    .action(async (id: string, { purge, yes }: { purge?: boolean; yes?: boolean }) => {
      const host = await session.host();
      if (!purge) await host.instances.list(id);
      const question = purge
        ? `Remove ${id}, and delete its settings, secrets and data for good?`
        : `Remove ${id}? Its settings and data are kept.`;
      await requireConsent(session, question, yes);
      session.report(await host.plugins.uninstall(id, { purge }), (done) =>
        done.purged
          ? `Removed ${done.id}, with its settings, secrets and data.`
          : `Removed ${done.id}. Its settings and data are kept until you run it with --purge.`,
      );
    });

  plugins
    .command('search')
    .description('find plugins among the built-in examples and your sources')
    .argument('[text...]')
    .option('--page <number>', 'a further page of the servers in an MCP Registry', parseCount)
    .action(async (words: string[], { page = 1 }: { page?: number }) => {
      const result = await (await session.host()).plugins.search(words.join(' '), { ...session.watch, page });
      session.report(result, (shown) => searchView(shown, page));
    });

  plugins
    .command('scan')
    .description('look for new and changed folders in the plugins folder')
    .action(async () => session.report(await (await session.host()).plugins.scan(session.watch), scanView));
}

export async function confirmInstall(
  session: Session,
  preview: InstallPreview,
  flags: ConsentFlags,
): Promise<Installed> {
  const host = await session.host();
  const { plugin, needsUnconfined, replaces } = preview;
  const question = replaces
    ? `Replace ${plugin.id} ${replaces.version} with ${replaces.version === plugin.version ? 'this copy' : plugin.version}?`
    : `Install ${plugin.id} ${plugin.version}?`;
  async function ask(): Promise<{ unconfined: boolean; bind: boolean }> {
    session.say(preview, previewView);
    await requireConsent(session, question, flags.yes);
    if (needsUnconfined) await requireUnconfinedConsent(session, flags);
    const bind = flags.bind || (!flags.yes && (await agreesToBind(session, plugin.id, preview.bindable)));
    return { unconfined: needsUnconfined, bind };
  }
  return installWithConsent(host.plugins, preview, ask, session.watch);
}

export function requireUnconfinedConsent(session: Session, { unconfined }: ConsentFlags): Promise<void> {
  const question = 'There is no jail here. Let this code run with all of your own rights?';
  return requireConsent(session, question, unconfined, '--unconfined');
}

interface UpdateResult {
  id: string;
  status: 'updated' | 'current' | 'failed';
  version: string;
  changes?: Change[];
  toolChanges?: ToolChanges;
  error?: ErrorInfo;
}

/** One plugin's failure does not keep the others from being updated. */
async function update(session: Session, only: string | undefined, flags: ConsentFlags): Promise<void> {
  const host = await session.host();
  const installed = await host.instances.list(only === 'all' ? undefined : only);
  const results: UpdateResult[] = [];
  for (const { id, version } of installed.filter((instance) => !instance.id.includes('@'))) {
    session.signal.throwIfAborted();
    let changes: Change[] | undefined;
    try {
      const preview = await host.plugins.previewUpdate(id, session.watch);
      changes = preview?.replaces?.changes;
      const updated =
        preview && (await confirmInstall(session, preview, { ...flags, yes: flags.yes || !preview.replaces?.widens }));
      results.push({
        id,
        status: updated ? 'updated' : 'current',
        version: updated?.outcome.version ?? version,
        changes,
        toolChanges: updated?.outcome.toolChanges,
      });
      if (updated && session.isJson) await offerReviews(session, await dueReviews(session, id), flags);
      else if (updated) await finishInstall(session, updated, { verb: 'Updated', askSettings: true, yes: flags.yes });
      if (!updated) session.say({ id, version }, (it) => `${it.id} ${it.version} is up to date.`);
    } catch (error) {
      results.push({ id, status: 'failed', version, changes, error: toErrorInfo(error) });
      if (!session.isJson) session.note(toErrorInfo(error), (info) => `${bold(id)}: ${errorView(info)}`);
      process.exitCode = 1;
    }
  }
  session.report(results, () => (results.length === 0 ? 'No plugins are installed.' : ''));
}

function searchView({ found, problems, more }: SearchResult, page: number): string {
  const rows = found.map(({ id, version, source, installed, description }) => [
    id,
    version,
    source,
    installed ? green(`installed ${installed}`) : '',
    description,
  ]);
  return lines(
    found.length > 0
      ? table(rows, ['ID', 'VERSION', 'SOURCE', '', ''])
      : 'Nothing was found. To search more, run: plugyard sources add URL',
    more && `There are more: run it with --page ${page + 1}.`,
    found.length > 0 && dim('\nInstall one with: plugyard plugins install ID'),
    found.every(({ source }) => source === 'built-in') &&
      dim('To search the servers of the MCP Registry too, run: plugyard sources add mcp-registry'),
    problems.map(({ source, error }) => `${yellow(source)}: ${error.message}`),
  );
}

function scanView({ folder, found }: ScanReport): string {
  const entries = found.map((entry) => {
    if (entry.status === 'broken') return lines(`${red('broken')} ${entry.dir}`, indent(errorView(entry.error)));
    const title = `${entry.plugin.id} ${entry.plugin.version}`;
    if (entry.status !== 'awaiting-consent') return `${green(entry.status)} ${title}`;
    return lines(
      `${yellow('awaiting consent')} ${title}`,
      indent(lines(permissionsView(entry.permissions), dim(`$ plugyard plugins enable ${entry.plugin.id}`))),
    );
  });
  return lines(
    `The plugins folder is ${folder}`,
    entries.length > 0 ? entries : "It is empty. Put a plugin's folder there, and scan again.",
  );
}
