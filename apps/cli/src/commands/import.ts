import { CLIENT_NAMES } from '@plugyard/client-configs/clients';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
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
}
