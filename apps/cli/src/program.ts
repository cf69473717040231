import { Command } from 'commander';
import { addAccessCommands } from './commands/access.js';
import { addAddCommand } from './commands/add.js';
import { addAssetCommands } from './commands/assets.js';
import { addAuthorCommands, addDevelopCommands } from './commands/author.js';
import { addBackupCommands } from './commands/backup.js';
import { addCallCommands } from './commands/call.js';
import { addChannelCommands, addChatCommand } from './commands/channels.js';
import { addCompletionCommands } from './commands/completion.js';
import { addContentCommands } from './commands/content.js';
import { addDoctorCommand } from './commands/doctor.js';
import { addGrantCommands } from './commands/grants.js';
import { addHomeCommands } from './commands/home.js';
import { addImportCommands } from './commands/import.js';
import { addInstallCommands } from './commands/install.js';
import { addLoginCommands } from './commands/login.js';
import { addMcpCommand } from './commands/mcp.js';
import { addListCommand, addPluginCommands } from './commands/plugins.js';
import { addQuestionCommands } from './commands/questions.js';
import { addSecretCommands } from './commands/secrets.js';
import { addServeCommand } from './commands/serve.js';
import { addSettingCommands } from './commands/settings.js';
import { addToolCommands } from './commands/tools.js';
import { addRemoteCommand, addWorkerCommand } from './commands/worker.js';
import { addWorkflowCommands } from './commands/workflow.js';
import type { Session } from './session.js';
import { stderr, stdout } from './terminal/output.js';
import { VERSION } from './version.js';

/** An editor or a script waits for these, so they skip building the hundred other commands. */
const BUILT_ALONE = new Map<string, typeof addAllCommands>([
  ['mcp', addMcpCommand],
  ['serve', addServeCommand],
  ['call', addCallCommands],
  ['plugins list', (program, session) => addListCommand(addPluginsGroup(program), session)],
]);

/** `args` is the command line that it will parse. */
export function createProgram(session: Session, [first = '', second = '']: string[] = []): Command {
  const program = new Command('plugyard')
    .description('Runs MCP servers and Mercury and Mosael plugins, and enforces their permissions.')
    .version(VERSION)
    .option('--json', 'print one JSON value on stdout, and nothing else')
    .on('option:json', () => session.useJson())
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .showHelpAfterError('(add --help for usage)')
    .exitOverride()
    .addHelpText(
      'after',
      `
Get started:
  plugyard add ID -- npx -y PACKAGE    add any MCP server
  plugyard plugins search              see the built-in examples
  plugyard plugins init my-plugin      write your own

Everything is kept in PLUGYARD_HOME, by default ~/.plugyard.
Exit codes: 0 done, 1 failed, 2 wrong usage.`,
    );

  (BUILT_ALONE.get(first) ?? BUILT_ALONE.get(`${first} ${second}`) ?? addAllCommands)(program, session);
  return program;
}

function addPluginsGroup(program: Command): Command {
  return program.command('plugins').alias('plugin').description('write, install and manage plugins');
}

function addAllCommands(program: Command, session: Session): void {
  addAddCommand(program, session);
  addImportCommands(program, session);
  const plugins = addPluginsGroup(program);
  addAuthorCommands(plugins.commandsGroup('Write:'), session);
  addInstallCommands(plugins.commandsGroup('Install:'), session);
  addPluginCommands(plugins.commandsGroup('Manage:'), session);
  addSettingCommands(plugins.commandsGroup('Set up:'), session);
  addLoginCommands(plugins, session);
  addGrantCommands(plugins, session);
  addRemoteCommand(plugins, session);
  addChannelCommands(plugins.commandsGroup('Chat channels:'), session);

  addDevelopCommands(program, session);
  addToolCommands(program, session);
  addCallCommands(program, session);
  addContentCommands(program, session);
  addChatCommand(program, session);
  addAssetCommands(program, session);
  addWorkflowCommands(program, session);
  addSecretCommands(program, session);
  addHomeCommands(program, session);
  addServeCommand(program, session);
  addWorkerCommand(program, session);
  addMcpCommand(program, session);
  addAccessCommands(program, session);
  addBackupCommands(program, session);
  addQuestionCommands(program, session);
  addDoctorCommand(program, session);
  addCompletionCommands(program, session);
}
