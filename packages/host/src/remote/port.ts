import type { Reply, Runtime, SettingValues } from '@plugyard/core';
import type { Denial } from '../instances/denials.js';
import type { Grant } from '../instances/instance.js';
import type { Configuration } from '../settings/configuration.js';

/** What another machine needs, besides the package, to start an instance as this host would. It holds open secrets. */
export interface Assignment
  extends Pick<Configuration, 'secrets' | 'unmasked' | 'providers' | 'allowFakeIp' | 'memoryLimitMb'> {
  instance: string;
  /** Of the package's files, as they were installed. */
  digest: string;
  locale: string;
  settings: SettingValues;
  grants: Grant[];
}

/** Gives the runtime for one start of an instance. `onRefusal` takes what its jail on the other machine refused it. */
export type RemoteRuntimes = (assignment: Assignment, onRefusal: (denial: Denial) => void) => Runtime;

export interface RemoteReply extends Reply {
  /** Settles when the artifacts' files are on this machine. `state` does not wait for them. */
  arrival?: Promise<void>;
}

export function assignmentOf(config: Configuration, locale: string): Assignment {
  const { instance, settings, secrets, unmasked, providers, allowFakeIp, memoryLimitMb } = config;
  const { id, grants, package: installed } = instance;
  const { digest } = installed;
  return { instance: id, digest, locale, settings, secrets, unmasked, providers, grants, allowFakeIp, memoryLimitMb };
}
