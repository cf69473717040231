import type { Runtime } from '@plugyard/core';
import type { LaunchValues, RefusalReport } from '@plugyard/launch';
import type { Instance } from '../instances/instance.js';

/** What another machine needs, besides the package, to start an instance as this host would. It holds open secrets. */
export interface Assignment extends LaunchValues {
  /** Of the package's files, as they were installed. */
  digest: string;
  /** Differs after a purge, so a data folder that was made under another key must be emptied. */
  dataKey: string;
  perCall: boolean;
}

export interface RemoteRuntimes {
  /** The runtime for one start of an instance. `onRefusal` takes what its jail on the other machine refused it. */
  runtimeFor(assignment: Assignment, onRefusal: (refusal: RefusalReport) => void): Runtime;
  /** Deletes the instance's data on the machines that can be reached now. */
  purge(instance: string): void;
}

export function assignmentOf({ package: installed, dataKey }: Instance, values: LaunchValues): Assignment {
  return { ...values, dataKey, digest: installed.digest, perCall: installed.traits.perCall === true };
}
