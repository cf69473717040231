import { resolve } from 'node:path';
import { formatBytes } from '@plugyard/core';
import type { Restored, SavedBackup } from '@plugyard/host';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { lines, localTime, yellow } from '../terminal/layout.js';
import { withExamples } from './help.js';

export function addBackupCommands(program: Command, session: Session): void {
  withExamples(program.command('backup'), 'plugyard backup home.tgz')
    .description('write the whole home to one file, while plugins keep running')
    .argument('<file>')
    .option('-f, --force', 'replace a file that exists')
    .action(async (file: string, { force }: { force?: boolean }) => {
      const { backups } = await session.host();
      session.report(await backups.save(resolve(file), { ...session.watch, overwrite: force }), savedView);
    });

  withExamples(program.command('restore'), 'PLUGYARD_HOME=~/new-home plugyard restore home.tgz')
    .description('fill an empty home from a backup')
    .argument('<file>')
    .action(async (file: string) => {
      // Opening a host would make the home.
      await (await import('@plugyard/host')).checkBackup(resolve(file), session.watch);
      session.report(await (await session.host()).backups.restore(resolve(file), session.watch), restoredView);
    });
}

function savedView({ path, size, warnings }: SavedBackup): string {
  return lines(
    ...warnings.map((warning) => yellow(`${warning.path}: ${warning.message}`)),
    `Wrote ${path} (${formatBytes(size)}).`,
    'Its secrets are sealed, and their key is not in it. Keep that apart: plugyard secrets key export',
  );
}

function restoredView({ createdAt, instances, assets, needsKey }: Restored): string {
  return lines(
    `Restored the backup of ${localTime(createdAt)}. Plugins: ${instances.join(', ') || 'none'}. Assets: ${assets}.`,
    needsKey &&
      yellow('Its secrets need the key that was exported. Run: PLUGYARD_SECRETS_KEY=KEY plugyard secrets key file'),
  );
}
