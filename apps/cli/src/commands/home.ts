import { resolve } from 'node:path';
import type { FieldView, Source } from '@plugyard/host';
import { afterInstall } from '@plugyard/host-daemon/consent';
import { OFFICIAL_REGISTRY } from '@plugyard/core';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { requireConsent } from '../terminal/ask.js';
import { dim, lines, plural, table, yellow } from '../terminal/layout.js';
import { pluginsView } from '../views/plugins.js';
import { withExamples } from './help.js';
import { finishInstall } from './settings.js';

export function addHomeCommands(program: Command, session: Session): void {
  addInstances(
    program.command('instances').description('use one plugin several times, as for a second account'),
    session,
  );
  addSources(
    program.command('sources').description('the catalogs and market indexes to search and install from'),
    session,
  );
  addConfig(program.command('config').description('global settings'), session);
}

function addInstances(instances: Command, session: Session): void {
  instances
    .command('list')
    .alias('ls')
    .description('list instances')
    .argument('[plugin]')
    .action(async (plugin: string | undefined) =>
      session.report(await (await session.host()).instances.list(plugin), pluginsView),
    );

  withExamples(instances.command('add'), 'plugyard instances add my-drive work    # its id is then my-drive@work')
    .description('add an instance, with settings, secrets and data of its own')
    .argument('<plugin>')
    .argument('<name>')
    .option('--no-setup', 'do not ask for its settings')
    .action(async (plugin: string, name: string, { setup }: { setup: boolean }) => {
      const added = await (await session.host()).instances.add(plugin, name);
      await finishInstall(session, afterInstall(added, true), { verb: 'Added', askSettings: setup });
    });

  instances
    .command('remove')
    .description('delete an instance with its settings, secrets and data')
    .argument('<id>', 'PLUGIN@NAME')
    .option('-y, --yes', 'do not ask first')
    .action(async (id: string, { yes }: { yes?: boolean }) => {
      await requireConsent(session, `Delete ${id} with its settings, secrets and data?`, yes);
      session.report(await (await session.host()).instances.remove(id), (removed) => `Removed ${removed.id}.`);
    });
}

function addSources(sources: Command, session: Session): void {
  sources
    .command('list')
    .alias('ls')
    .description('list the sources')
    .action(async () => session.report(await (await session.host()).sources.list(), sourcesView));

  withExamples(
    sources.command('add'),
    'plugyard sources add mcp-registry',
    'plugyard sources add https://example.com/plugins/catalog.json',
    'plugyard sources add http://intranet/index.json --name team',
  )
    .description('add an MCP Registry, a Mercury catalog or a Mosael market index')
    .argument('<url>', 'its address, a file, or mcp-registry for the official MCP Registry')
    .option('--name <name>', 'by default its host name')
    .action(async (url: string, { name }: { name?: string }) => {
      const wanted = url === OFFICIAL_REGISTRY.name ? OFFICIAL_REGISTRY : { url, name };
      const address = /^https?:\/\//i.test(wanted.url) ? wanted.url : resolve(url);
      const added = await (await session.host()).sources.add(address, {
        name: name ?? wanted.name,
        signal: session.signal,
      });
      session.report(added, (source) =>
        lines(
          source.isRegistry
            ? `Added ${source.name}. To find its servers, run: plugyard plugins search TEXT`
            : `Added ${source.name}, with ${plural(source.plugins, 'plugin')}.`,
          source.skipped.map((reason) => yellow(`Skipped: ${reason}`)),
        ),
      );
    });

  sources
    .command('remove')
    .description('remove a source; what was installed from it stays')
    .argument('<name>', 'its name or its address')
    .action(async (name: string) =>
      session.report(await (await session.host()).sources.remove(name), (source) => `Removed ${source.name}.`),
    );
}

function addConfig(config: Command, session: Session): void {
  const view = (fields: FieldView[]): string =>
    table(fields.map(({ key, value, help }) => [key, String(value), dim(help)]));
  config
    .command('list')
    .alias('ls')
    .description('show the switches')
    .action(async () => session.report(await (await session.host()).config.list(), view));

  config
    .command('set')
    .description('change one; an empty value goes back to the default')
    .argument('<key>')
    .argument('<value>')
    .action(async (key: string, value: string) =>
      session.report(await (await session.host()).config.set(key, value), view),
    );
}

function sourcesView(sources: Source[]): string {
  return table(
    sources.map(({ name, plugins, url, isRegistry }) => [name, isRegistry ? 'a registry' : String(plugins), url]),
    ['NAME', 'PLUGINS', 'ADDRESS'],
  );
}
