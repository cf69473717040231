import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { hostOptions, ownProgram, type Session } from '../session.js';
import { bold, dim, lines, table, yellow } from '../terminal/layout.js';
import { stderr } from '../terminal/output.js';
import { VERSION } from '../version.js';
import { collect, withExamples } from './help.js';
import { queueOption } from './worker.js';

interface ServeFlags {
  port?: number;
  host: string;
  allowHost?: string[];
  queue?: string;
  safeMode?: boolean;
  logLevel: string;
}

export function addServeCommand(program: Command, session: Session): void {
  withExamples(program.command('serve'), 'plugyard serve', 'plugyard serve --port 0 --safe-mode')
    .summary('run the daemon: the page, the API and the MCP gateway')
    .description(
      'Keeps the host running. While it does, every other command goes through it and takes effect at once. The owner\'s token is PLUGYARD_TOKEN, or else the file "token" in the home. The log goes to stderr.',
    )
    .addOption(
      new Option('--port <number>', 'by default 7676; 0 takes any free one').env('PLUGYARD_PORT').argParser(parsePort),
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <name>', 'a name by which it may be reached, as behind a proxy', collect)
    .addOption(queueOption('a Redis or Valkey, through which workers on other machines take calls'))
    .option('--safe-mode', 'run no plugin')
    .addOption(new Option('--log-level <level>').choices(['debug', 'info', 'warn', 'error', 'silent']).default('info'))
    .action((flags: ServeFlags) => serve(session, flags));

  program
    .command('stop')
    .description('stop the daemon, once its calls in flight have finished')
    .action(async () => {
      const stopped = await (await import('../stop-daemon.js')).stopDaemon(hostOptions().home, session.signal);
      session.report({ stopped }, () => (stopped ? 'The daemon has stopped.' : 'No daemon is running.'));
    });
}

async function serve(
  session: Session,
  { port, host, allowHost, queue, safeMode, logLevel }: ServeFlags,
): Promise<void> {
  const { startDaemon } = await import('@plugyard/host-daemon');
  const daemon = await startDaemon({
    ...hostOptions(),
    version: VERSION,
    port,
    host,
    hostNames: allowHost,
    pageDir: fileURLToPath(new URL('../page', import.meta.url)),
    program: ownProgram(),
    queue: queue ? { url: queue } : undefined,
    safeMode,
    token: process.env.PLUGYARD_TOKEN,
    log: { level: logLevel, stream: stderr.stream },
  });
  const { url } = daemon;
  session.report(
    { url, page: daemon.signInLink(), api: `${url}/api`, mcp: `${url}/mcp`, pid: process.pid },
    ({ page, api, mcp }) =>
      lines(
        bold(`Plugyard is running${safeMode ? ' in safe mode' : ''}.`),
        table([
          ['Page', page],
          ['MCP', `${mcp} ${dim('(set up a client with: plugyard mcp --print-config CLIENT)')}`],
          ['API', `${api} ${dim('(described at /api/openapi.json)')}`],
        ]),
        !/^(127\.|localhost$|::1$)/.test(host) &&
          yellow(`It listens on ${host} without TLS. Put a proxy in front of it, or tokens travel in the clear.`),
      ),
  );
  if (!session.signal.aborted) await once(session.signal, 'abort');
  await daemon.close();
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}
