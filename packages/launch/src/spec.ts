import type { BoundKey } from '@plugyard/bound-keys';
import type { Grant, HostServices, Launch, Plugin, RunObserver, SettingValues } from '@plugyard/core';
import type { PortReport } from '@plugyard/process-sandbox';
import type { HostGate, NetworkOptions } from '@plugyard/sandboxed-fetch';
import type { RefusalReport } from './refusals.js';
import type { RuntimeTraits } from './runtimes.js';

/** What the owner has chosen for one instance, as plain JSON that can travel to a worker. It holds open secrets. */
export interface LaunchValues {
  instance: string;
  locale: string;
  /** With defaults filled in. */
  settings: SettingValues;
  /** What the plugin gets, by the name of the variable that carries each. For a bound key, that is its placeholder. */
  secrets: Record<string, string>;
  boundKeys?: BoundKey[];
  grants: Grant[];
  /** The base URLs of the providers that it declares. It may reach these even if they are local. */
  providerUrls?: string[];
  allowFakeIp?: boolean;
  memoryLimitMb?: number;
  processLimit?: number;
  /** For the data folder and the jail's `HOME` together. */
  dataLimitMb?: number;
}

/** Absolute paths, with links resolved. Those that are missing are made. */
export interface LaunchFolders {
  package: string;
  data: string;
  /** The caller removes it after the stop. */
  scratch: string;
  /** The jail's own records, which all launches of a home share. */
  sandbox: string;
  /** The plugin's `HOME` in the jail. Default: an empty one, which is gone after the stop. */
  cache?: string;
  /** The folder that holds the host's own files. It is hidden from the plugin, and no grant opens it. */
  home?: string;
  /** Further folders that the plugin may read. */
  readable?: string[];
}

export interface LaunchSpec extends LaunchValues {
  plugin: Plugin;
  traits: RuntimeTraits;
  folders: LaunchFolders;
  /** The plugin gets only the few names that its format inherits, such as `PATH`. */
  hostEnv: Record<string, string | undefined>;
  /** False runs it with all the rights of this process. */
  isJailed: boolean;
  isolation: Launch['isolation'];
  observer: RunObserver;
  services?: HostServices;
  network?: NetworkOptions;
  /** Decides on public hosts as the plugin reaches for them, in place of the `public-host` grants. */
  gate?: HostGate;
  /** Its text comes from the plugin, and is not masked. */
  onRefusal?: (refusal: RefusalReport) => void;
  onPort?: (port: PortReport) => void;
}

export function grantsOf({ grants }: { grants: readonly Grant[] }, kind: Grant['kind']): string[] {
  return grants.filter((grant) => grant.kind === kind).map((grant) => grant.target);
}
