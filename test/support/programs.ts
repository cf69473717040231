import { spawnSync } from 'node:child_process';

/**
 * For `test.skipIf(lacks('rclone'))`. Under CI a missing program is an error, so that nothing is skipped unseen.
 * scripts/system-programs.mjs installs the programs that tests name here.
 */
export function lacks(program: string) {
  const isMissing = spawnSync(program, ['--version']).error !== undefined;
  if (isMissing && process.env.CI === 'true') throw new Error(`${program} is not installed, and CI skips no test.`);
  return isMissing;
}
