import type { Checkup } from '@plugyard/host';
import { withCommand } from '@plugyard/host-daemon/remedies';
import type { Command } from 'commander';
import type { Session } from '../session.js';
import { green, red, table, yellow } from '../terminal/layout.js';

export function addDoctorCommand(program: Command, session: Session): void {
  program
    .command('doctor')
    .description("check the jail, Python, the keyring, the disk and the home's files")
    .action(async () => {
      const checkup = await (await session.host()).doctor();
      session.report(checkup, checkupView);
      if (!checkup.ok) process.exitCode = 1;
    });
}

function checkupView({ checks }: Checkup): string {
  const marks = { ok: green('ok'), warning: yellow('warning'), failed: red('failed') };
  return table(
    checks.flatMap(({ name, status, detail, cure, remedy }) => [
      [marks[status], name, detail],
      ...(cure || remedy ? [['', '', withCommand(cure, remedy)]] : []),
    ]),
  );
}
