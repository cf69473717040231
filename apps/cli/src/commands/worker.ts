import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Argument, type Command, Option } from 'commander';
import { hostOptions, type Session, UsageError } from '../session.js';
import { VERSION } from '../version.js';
import { withExamples } from './help.js';

interface WorkerFlags {
  queue: string;
  daemon: string;
  slots: number;
}

/** The variable keeps a password out of the list of processes. */
export function queueOption(description: string): Option {
  return new Option('--queue <url>', description).env('PLUGYARD_QUEUE');
}

export function addWorkerCommand(program: Command, session: Session): void {
  withExamples(program.command('worker'), 'plugyard worker --queue redis://10.0.0.5 --daemon http://10.0.0.5:7676')
    .summary("run tools for another machine's daemon")
    .description(
      'Runs the calls that a daemon queues, in the jail. Its token is PLUGYARD_TOKEN, which the owner makes with "plugyard tokens create NAME --worker". On SIGTERM it finishes its calls and exits.',
    )
    .addOption(queueOption("the daemon's Redis or Valkey, as redis:// or rediss://").makeOptionMandatory())
    .requiredOption('--daemon <url>', "the daemon's address")
    .addOption(
      new Option('--slots <number>', 'how many calls it runs at once, up to 32')
        .argParser(Number)
        .default(Math.min(availableParallelism(), 32), 'one for each core'),
    )
    .action((flags: WorkerFlags) => work(session, flags));
}

export function addRemoteCommand(plugins: Command, session: Session): void {
  plugins
    .command('remote')
    .description("run a plugin's tools on the workers, or here")
    .argument('<id>')
    .addArgument(new Argument('<position>').choices(['on', 'off']))
    .action(async (id: string, position: string) =>
      session.report(
        await (await session.host()).plugins.setRemote(id, position === 'on'),
        (info) => `${info.id}: ${info.remote?.detail ?? 'Its tools run here.'}`,
      ),
    );
}

async function work(session: Session, { queue, daemon, slots }: WorkerFlags): Promise<void> {
  const token = process.env.PLUGYARD_TOKEN?.trim();
  if (!token || !/^[!-~]+$/.test(token)) {
    throw new UsageError(
      "PLUGYARD_TOKEN does not hold a worker's token.",
      "On the daemon's machine, make one with: plugyard tokens create NAME --worker",
    );
  }
  const { runWorker } = await import('@plugyard/remote-workers');
  const tell = (line: string): void => session.note(line, (text) => `${new Date().toISOString()} ${text}`);
  await runWorker({
    home: join(hostOptions().home, 'worker'),
    env: process.env,
    queueUrl: queue,
    daemonUrl: daemon,
    token,
    slots,
    version: VERSION,
    log: { info: tell, warn: tell },
    signal: session.signal,
  });
}
