import { findProgram, probeJail } from '@plugyard/process-sandbox';

/**
 * For `test.skipIf(lacks('rclone'))`. Under CI a missing program is an error, so that nothing is skipped unseen.
 * scripts/system-programs.mjs installs the programs that tests name here.
 */
export function lacks(program: string) {
  return mustSkip(!findProgram(program, process.env), `${program} is not installed`);
}

/** The same for the jail, which also needs a kernel that allows it. */
export async function lacksJail() {
  const status = await probeJail();
  return !status.available && mustSkip(true, `There is no jail (${status.cause})`);
}

/** The same for any other need. Returns `isUnmet`, or throws under CI if it is true. */
export function mustSkip(isUnmet: boolean, reason: string) {
  if (isUnmet && process.env.CI === 'true') throw new Error(`${reason}, and CI skips no test.`);
  return isUnmet;
}

/** Chromium's headless shell, which takes half the processor time of the whole browser. */
export const BROWSER = 'chromium-headless-shell';
