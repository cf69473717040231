import { rename } from 'node:fs/promises';
import { type Clock, hasSystemCode, PlugyardError, systemClock } from '@plugyard/core';

const PAUSES_MS = [20, 50, 100, 200, 400, 800, 1500, 2000];

/**
 * Renames, trying for about five seconds while something holds the files, as a virus scanner does with new ones on
 * Windows. Then it rejects with `INSTALL_BLOCKED`, and nothing has moved.
 */
export async function renameWithRetry(from: string, to: string, clock: Clock = systemClock): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      return await rename(from, to);
    } catch (cause) {
      if (!hasSystemCode(cause, 'EPERM', 'EBUSY', 'EACCES')) throw cause;
      const pauseMs = PAUSES_MS[failures];
      if (pauseMs === undefined) {
        throw new PlugyardError('INSTALL_BLOCKED', `The system blocked moving the files to ${to}.`, {
          hint: 'An antivirus program or an open file may hold them. Close what uses the folder, check its permissions and try again.',
          cause,
        });
      }
      await new Promise<void>((resume) => clock.after(pauseMs, resume));
    }
  }
}
