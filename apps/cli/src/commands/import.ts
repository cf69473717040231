import { writeFile } from 'node:fs/promises';
import { CLIENT_NAMES } from '@plugyard/client-configs/clients';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { plural } from '../terminal/layout.js';
import { safeJson } from '../terminal/printable.js';
import { withExamples } from './help.js';
import { type ConsentFlags, UNCONFINED_HELP } from './install.js';

export interface ImportFlags extends ConsentFlags {
  dryRun?: boolean;
  switch?: boolean;
  undo?: boolean;
}

export function addImportCommands(program: Command, session: Session): void {
  withExamples(
    program.command('import'),
    'plugyard import --dry-run',
    'plugyard import cursor --switch',
    'plugyard import .vscode/mcp.json',
    'plugyard import --undo cursor',
  )
    .summary("add the MCP servers of an editor's or an agent's settings")
    .description(
      'Shows one plan for all the servers, asks for the values that are missing, and adds them once you agree. A server that cannot run here stays in the client. A second run changes nothing.',
    )
    .argument('[client-or-file]', `a file, or one of ${CLIENT_NAMES.join(', ')} (default: all of them)`)
    .option('--dry-run', 'only show the plan: fetch and run nothing')
    .option('--switch', "back the client's file up, and replace the entries that now run here with one for Plugyard")
    .option('--undo', 'put back the entries that --switch replaced')
    .option('-y, --yes', 'agree without being asked')
    .option('--unconfined', UNCONFINED_HELP)
    .action(async (from: string | undefined, flags: ImportFlags) => {
      if (flags.undo && (flags.dryRun || flags.switch)) throw new UsageError('--undo goes with no other option.');
      const { runImport, undoImport } = await import('./import/run-import.js');
      await (flags.undo ? undoImport(session, from) : runImport(session, from, flags));
    });

  withExamples(program.command('export'), 'plugyard export plugins.json')
    .summary('describe your plugins in one file, for "apply"')
    .description(
      "Writes each plugin's source, exact version, hash, settings, grants and tool choices, and the names of its secrets but no value.",
    )
    .argument('[file]', 'default: stdout')
    .action(async (file: string | undefined) => {
      const inventory = await (await session.host()).inventory.export();
      if (file === undefined) return session.write(safeJson(inventory));
      await writeFile(file, `${safeJson(inventory)}\n`);
      session.report(
        { file, plugins: inventory.plugins.map(({ id }) => id) },
        (it) => `Wrote ${plural(it.plugins.length, 'plugin')} to ${it.file}.`,
      );
    });

  withExamples(program.command('apply'), 'plugyard apply plugins.json')
    .summary('install and set up the plugins of an export')
    .description(
      'Shows one plan and asks once. A plugin whose hash differs from the file is refused. Nothing is removed.',
    )
    .argument('<file>')
    .option('-y, --yes', 'agree without being asked')
    .option('--unconfined', UNCONFINED_HELP)
    .action(async (file: string, flags: ConsentFlags) =>
      (await import('./import/run-apply.js')).runApply(session, file, flags),
    );
}
