import type { FolderAccess } from '@plugyard/core';
import type { AddressPolicy } from '@plugyard/sandboxed-fetch';
import type { Variables } from '../inherited-variables.js';
import type { DataLimitOptions } from './data-limit.js';

export interface JailOptions {
  /** Connections that this policy allows, or the host's own network, unfiltered. Without it there is none. */
  network?: AddressPolicy | 'host' | undefined;
  /**
   * Folders that stay hidden even beneath a visible one. `access` folders within them still show, and so does
   * the interpreter, except within the one that holds `stateDir`.
   */
  hidden?: readonly string[] | undefined;
  /** A persistent, writable folder that becomes `HOME`. Without it, `HOME` is empty and private to each process. */
  homeDir?: string | undefined;
  /** For all processes of the sandbox together. Threads do not count. Default: no limit. */
  processLimit?: number | undefined;
  /** The folders whose size is limited. */
  data?: DataLimitOptions | undefined;
  /** Shows the display and sound sockets, and the X authority file, that the process's variables name. */
  desktop?: boolean | undefined;
  /**
   * For a policy that allows nothing yet: a process starts while its egress opens, which saves a start of Node.
   * `spawn` still resolves only once both are done.
   */
  opensEgressLate?: boolean | undefined;
  /** Called for each port that the plugin starts or stops listening on. */
  onPort?: ((report: PortReport) => void) | undefined;
  /**
   * Called when the kernel has refused a connection that the policy never saw, within 200 ms or at the close. It does
   * not say to where, and a closed port of the plugin's own counts too.
   */
  onRefusedConnection?: (() => void) | undefined;
  /** The owner's variables, with which a version manager is asked for the program behind one of its shims. */
  hostEnv?: Variables | undefined;
  /** The host's PATH, on which `bwrap` is looked for. The default is the system's own folders. */
  searchPath?: string | undefined;
}

export interface PortReport {
  port: number;
  /** Whether the port now answers on the host's 127.0.0.1. */
  published: boolean;
  /** Why not, while the plugin does listen on it. */
  problem?: string;
}

export interface JailConfig extends JailOptions {
  access: FolderAccess;
  /** Absent for the probe, which has no home. */
  stateDir?: string;
  memoryLimitMb: number;
}

/** What the operating system enforces on a sandbox's processes. */
export interface Enforcement {
  files: boolean;
  /** They can neither see nor signal others, and none can outlive the plugin. */
  processes: boolean;
  memory: boolean;
  network: 'none' | 'filtered' | 'open';
  /** False when they can reach the display, as they also can through the host's network. */
  desktop: boolean;
}

export function enforcementOf(jail: JailOptions | undefined): Enforcement {
  if (!jail) return { files: false, processes: false, memory: false, network: 'open', desktop: false };
  const enforced = { files: true, processes: true, memory: true };
  if (jail.network === 'host') return { ...enforced, network: 'open', desktop: false };
  return { ...enforced, network: jail.network ? 'filtered' : 'none', desktop: !jail.desktop };
}
