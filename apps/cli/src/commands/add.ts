import { parseHeader } from '@plugyard/core';
import type { ServerDescription } from '@plugyard/host';
import type { Command } from 'commander';
import { type Session, UsageError } from '../session.js';
import { BIND_HELP } from './bindings.js';
import { type GrantFlags, toGrantRequest, withGrantOptions } from './grants.js';
import { collect, withExamples } from './help.js';
import { type ConsentFlags, confirmInstall, UNCONFINED_HELP } from './install.js';
import { finishInstall } from './settings.js';

interface AddFlags extends ConsentFlags, GrantFlags {
  env?: string[];
  header?: string[];
  cwd?: string;
  offers: boolean;
}

export function addAddCommand(program: Command, session: Session): void {
  const add = withExamples(
    program.command('add'),
    'plugyard add files -- npx -y @modelcontextprotocol/server-filesystem ~/work',
    'plugyard add search -e BRAVE_API_KEY -- npx -y @brave/brave-search-mcp-server',
    'plugyard add fetch --any-host -- uvx mcp-server-fetch',
    "plugyard add docs https://mcp.example.com/mcp --header 'Authorization: Bearer TOKEN'",
  )
    .summary('add any MCP server, by its command line or its address')
    .description(
      'Pins the server to exact versions, seals its keys, and shows the hosts and paths that it would get. It runs in the jail once you agree, and asks you before it reaches any other host.',
    )
    .usage('[options] <id> (URL | -- COMMAND [ARGS...])')
    .argument('<id>', "the start of its tools' names")
    .argument('<server...>', 'a URL, or after --, the command line from its README')
    .option(
      '-e, --env <key[=value]>',
      "a variable. Without a value, it is taken from this shell's, or asked for",
      collect,
    )
    .option('--header <name: value>', 'a header for a URL', collect)
    .option('--cwd <dir>', "the server's working folder (default: its data folder)");
  withGrantOptions(add)
    .option('--no-offers', 'do not grant the hosts and paths in its arguments and variables')
    .option('--bind', BIND_HELP)
    .option('-y, --yes', 'agree without being asked')
    .option('--unconfined', UNCONFINED_HELP)
    .action(async (id: string, words: string[], flags: AddFlags) => {
      const server = describeServer(id, words, flags);
      const options = { ...session.watch, ...toGrantRequest(flags), offers: flags.offers, cwd: process.cwd() };
      const preview = await (await session.host()).plugins.previewAdd(server, options);
      await finishInstall(session, await confirmInstall(session, preview, flags), {
        verb: 'Added',
        askSettings: true,
        yes: flags.yes,
      });
    });
}

function describeServer(
  id: string,
  [first = '', ...args]: string[],
  { env, header, cwd }: AddFlags,
): ServerDescription {
  if (!/^https?:\/\//i.test(first)) {
    // Without `--`, the `-y` of `npx -y` would be taken for the owner's consent.
    if (process.argv.indexOf('--') !== process.argv.length - args.length - 2)
      throw new UsageError('A command goes after --.', 'For example: plugyard add files -- npx -y PACKAGE');
    if (header) throw new UsageError('--header is for a URL.', 'Give a command its values with -e KEY=VALUE.');
    return { id, command: first, args, env: Object.fromEntries((env ?? []).map(parseVariable)), cwd };
  }
  if (args.length > 0 || env || cwd)
    throw new UsageError('A URL takes no arguments, variables or folder.', "Send a key with --header 'NAME: VALUE'.");
  return { id, url: first, headers: Object.fromEntries((header ?? []).map(parseHeader)) };
}

function parseVariable(text: string): [string, string] {
  const [name = '', value] = text.split(/=(.*)/s);
  return [name, value ?? process.env[name] ?? `\${${name}}`];
}
