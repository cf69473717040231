import { type Command, Option } from 'commander';
import type { DevFlags } from '../author/dev.js';
import type { InitFlags } from '../author/init.js';
import type { TestFlags } from '../author/test.js';
import type { CheckFlags } from '../author/validate.js';
import type { Session } from '../session.js';
import { withGrantOptions } from './grants.js';
import { collect, withExamples } from './help.js';

/** None of these opens the owner's home. */
export function addAuthorCommands(plugins: Command, session: Session): void {
  const kinds = ['typescript', 'outOfProcess', 'script', 'mcp', 'template'];
  const kind = (flags: string, description: string): Option => {
    const option = new Option(flags, description);
    return option.conflicts(kinds.filter((name) => name !== option.attributeName()));
  };
  withExamples(
    plugins.command('init'),
    'plugyard plugins init my-plugin',
    'plugyard plugins init my-plugin --typescript',
    'plugyard plugins init dev.yourname.my-plugin --script',
    'plugyard plugins init docs --mcp https://example.com/mcp',
    `plugyard plugins init memory --mcp 'npx -y @modelcontextprotocol/server-memory'`,
    'plugyard plugins init my-list --template todo',
  )
    .summary('start a new plugin')
    .description('Makes ./ID with a working plugin, by default one that runs inside the host.')
    .argument('<id>')
    .addOption(kind('--typescript', 'the default kind, as an npm package with TypeScript and esbuild'))
    .addOption(kind('--out-of-process', 'an MCP server in its own process'))
    .addOption(kind('--script', 'a Python script that runs once for each call'))
    .addOption(kind('--mcp <url-or-command>', 'an existing MCP server, with no code of yours'))
    .addOption(kind('--template <example>', 'a copy of a built-in example'))
    .action(async (id: string, flags: InitFlags) => (await import('../author/init.js')).init(session, id, flags));

  withCheckOptions(plugins.command('validate'))
    .summary('check a plugin by running it')
    .description('Starts what "pack" would ship, twice, in a temporary home, and checks the rules for a stable plugin.')
    .action(async (dir: string, flags: CheckFlags) =>
      (await import('../author/validate.js')).validateCommand(session, dir, flags),
    );

  withCheckOptions(plugins.command('pack'))
    .summary('make the package to publish')
    .description('Validates, then writes ID-VERSION.tgz, or a zip for Mosael. The same files give the same bytes.')
    .option('-o, --out <dir>', "where to write it (default: the plugin's folder)")
    .action(async (dir: string, flags: CheckFlags) =>
      (await import('../author/pack.js')).packCommand(session, dir, flags),
    );
}

export function addDevelopCommands(program: Command, session: Session): void {
  withPlugin(program.command('dev'))
    .summary('run a plugin as you write it')
    .description(
      'Runs the folder in a temporary home, reloads it on save, and gives a prompt for its tools and commands.',
    )
    .option('--no-build', 'do not run "npm run build" before each load')
    .action(async (dir: string, flags: DevFlags) => (await import('../author/dev.js')).dev(session, dir, flags));

  withPlugin(program.command('test'))
    .summary("run a plugin's scenarios")
    .description('Runs each of DIR/scenarios/*.yaml against the real host, in a temporary home of its own.')
    .option('--only <text>', 'only the scenarios whose file name contains this')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .action(async (dir: string, flags: TestFlags) => (await import('../author/test.js')).test(session, dir, flags));
}

function withCheckOptions(command: Command): Command {
  return withPlugin(command).option(
    '--against <file>',
    'the earlier package to compare settings with (default: the newest in the folder or --out)',
  );
}

function withPlugin(command: Command): Command {
  command
    .argument('[dir]', "the plugin's folder", '.')
    .option('--set <key=value>', 'a setting or secret to start it with', collect);
  return withGrantOptions(command);
}
