import { CLIENT_NAMES, type ClientName, clientOf } from '@plugyard/client-configs/clients';
import { findDaemon, type McpView, viewParameters } from '@plugyard/host-daemon/client';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { hostOptions, ownProgram, type Session, UsageError } from '../session.js';
import { collect, withExamples } from './help.js';

interface McpFlags {
  printConfig?: ClientName;
  http?: boolean;
  plugin?: string[];
  maxNameLength?: number;
  tools?: 'all' | 'search';
}

export function addMcpCommand(program: Command, session: Session): void {
  withExamples(
    program.command('mcp'),
    'plugyard mcp --print-config cursor',
    'plugyard mcp --print-config vscode --http',
  )
    .summary('serve every plugin to an MCP client')
    .description(
      'Speaks MCP on stdin and stdout, and starts the daemon if none is running. With PLUGYARD_TOKEN set, the client can do only what that token allows.',
    )
    .addOption(new Option('--print-config <client>', "print the snippet for a client's settings").choices(CLIENT_NAMES))
    .option('--http', 'with --print-config: connect over HTTP, with a new token for that client')
    .option('--plugin <id>', 'serve only this plugin; may be repeated, and one alone keeps its own names', collect)
    .addOption(
      new Option('--tools <mode>', 'list every tool (the default), or a few that search and call them').choices([
        'all',
        'search',
      ]),
    )
    .option('--max-name-length <number>', 'shorten tool names, for a client that adds a prefix', parseNameLength)
    .action(async (flags: McpFlags) => {
      if (flags.printConfig) return printConfig(session, flags.printConfig, flags);
      if (flags.http) throw new UsageError('--http goes with --print-config.', 'To serve HTTP, run: plugyard serve');
      const { pipeToDaemon } = await import('./mcp/pipe.js');
      await pipeToDaemon(hostOptions().home, `/mcp?${viewParameters(viewOf(flags)).toString()}`, session.signal);
    });
}

async function printConfig(session: Session, client: ClientName, flags: McpFlags): Promise<void> {
  if (flags.http && clientOf(client).isLocalOnly) {
    throw new UsageError(`${client} cannot send a token over HTTP from its settings file.`, 'Leave out --http.');
  }
  const { clients } = await session.host();
  const { settings, text, file } = await clients.snippet(client, {
    ...viewOf(flags),
    program: ownProgram(),
    origin: flags.http ? await daemonOrigin() : undefined,
    env: process.env as Record<string, string>,
  });
  session.report(settings, () => text);
  session.note(file, (place) => `Add this to ${place}.`);
  if (!flags.http) return;
  session.note(
    client,
    (name) =>
      `Its token has --shows-forms: ${name} shows you the approval form for a call, and its answer counts as yours. Give the token to no other program.`,
  );
  session.note(
    client,
    (name) => `It needs "plugyard serve" running. To revoke the token: plugyard tokens revoke ${name}`,
  );
}

async function daemonOrigin(): Promise<string> {
  return (
    (await findDaemon(hostOptions().home))?.url ??
    `http://127.0.0.1:${Number(process.env.PLUGYARD_PORT) || (await import('@plugyard/host-daemon')).DEFAULT_PORT}`
  );
}

function viewOf({ plugin, tools, maxNameLength }: McpFlags): McpView {
  return { plugins: plugin, tools, maxNameLength };
}

function parseNameLength(text: string): number {
  const length = Number(text);
  if (Number.isInteger(length) && length >= 16 && length <= 64) return length;
  throw new InvalidArgumentError('It must be from 16 to 64.');
}
