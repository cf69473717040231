import { toErrorInfo } from '@plugyard/core';
import { Jail } from './jail.js';
import type { JailOptions } from './options.js';
import { findJailTools } from './tools.js';
import { diagnose } from './unavailable.js';

export type JailStatus =
  | {
      available: true;
      bwrapPath: string;
      /** False without iproute2. Plugins then reach names and loopback, but no other literal address. */
      routesAddresses: boolean;
    }
  | { available: false; cause: string; cure: string };

const probes = new Map<string | undefined, Promise<JailStatus>>();

/** Says whether plugins can be jailed here, by running a program as a plugin would be run. It tries only once. */
export function probeJail({ searchPath }: Pick<JailOptions, 'searchPath'> = {}): Promise<JailStatus> {
  const probe = probes.get(searchPath) ?? tryJail(searchPath);
  probes.set(searchPath, probe);
  return probe;
}

async function tryJail(searchPath: string | undefined): Promise<JailStatus> {
  const jail = new Jail({ searchPath, access: { read: [], write: [] }, memoryLimitMb: 64 });
  try {
    const { bwrap, ip } = findJailTools(searchPath);
    const trial = await jail.spawn({ command: '/bin/sh', args: ['-c', ':'], cwd: '/', env: {} });
    if ((await trial.exited).code !== 0) throw diagnose(trial.stderrTail());
    return { available: true, bwrapPath: bwrap, routesAddresses: ip !== undefined };
  } catch (error) {
    const { message, hint = 'Try again.' } = toErrorInfo(error);
    return { available: false, cause: message, cure: hint };
  } finally {
    await jail.close();
  }
}
