import { CommanderError } from 'commander';
import { createProgram } from './program.js';
import { Session, UsageError } from './session.js';

const EXIT = { failed: 1, wrongUsage: 2, interrupted: 130 };

const session = new Session();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => (session.signal.aborted ? process.exit(EXIT.interrupted) : session.interrupt()));
}

// A command that waits for something that can no longer happen has not succeeded.
const abandon = (): void => void (process.exitCode = EXIT.failed);
process.on('beforeExit', abandon);
void main().finally(() => process.off('beforeExit', abandon));

async function main(): Promise<void> {
  try {
    await createProgram(session, process.argv.slice(2)).parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      // Commander has already explained itself on stderr.
      if (error.exitCode !== 0 && session.isJson) session.fail(new UsageError(error.message.replace(/^error: /, '')));
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongUsage;
    } else {
      session.fail(error);
      process.exitCode = error instanceof UsageError ? EXIT.wrongUsage : EXIT.failed;
    }
  } finally {
    await session.close();
    if (session.signal.aborted && process.exitCode) process.exitCode = EXIT.interrupted;
  }
}
