import { resolve } from 'node:path';
import { type Asset, formatBytes } from '@plugyard/core';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { localTime, table } from '../terminal/layout.js';
import { parseCount } from './help.js';

export function addAssetCommands(program: Command, session: Session): void {
  const assets = program.command('assets').description('the media library: the files that tools take and make');

  assets
    .command('add')
    .description('copy a file into the library')
    .argument('<file>')
    .option('--name <name>', "in place of the file's own")
    .action(async (file: string, { name }: { name?: string }) => {
      const asset = await (await session.host()).assets.add(resolve(file), { name, signal: session.signal });
      session.report(asset, (added) => `Added ${added.name} as ${added.id}`);
    });

  assets
    .command('list')
    .alias('ls')
    .description('list the newest assets')
    .option('-n, --limit <count>', 'how many', parseCount, 100)
    .action(async (query: { limit: number }) =>
      session.report(await (await session.host()).assets.list(query), assetsView),
    );

  assets
    .command('export')
    .description('copy an asset out of the library')
    .argument('<id>')
    .argument('<file>', 'a file, or a folder to put it in under its own name')
    .option('-f, --force', 'replace a file that exists')
    .action(async (id: string, file: string, { force }: { force?: boolean }) => {
      const exported = await (await session.host()).assets.export(id, resolve(file), { overwrite: force });
      session.report(exported, ({ path }) => `Wrote ${path}`);
    });

  assets
    .command('remove')
    .description('delete an asset')
    .argument('<id>')
    .action(async (id: string) =>
      session.report(await (await session.host()).assets.remove(id), ({ name }) => `Removed ${name}.`),
    );
}

function assetsView(assets: Asset[]): string {
  if (assets.length === 0) return 'The library is empty. Add a file with: plugyard assets add FILE';
  const rows = assets.map(({ id, name, mimeType, size, origin, createdAt }) => [
    id,
    name,
    mimeType,
    formatBytes(size),
    localTime(createdAt),
    origin,
  ]);
  return table(rows, ['ID', 'NAME', 'TYPE', 'SIZE', 'ADDED', 'ORIGIN']);
}
