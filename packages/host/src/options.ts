import type { Approver, Clock, HostServices, Launch } from '@plugyard/core';
import type { RuntimeDefinitions } from '@plugyard/launch';
import type { ManifestFormat } from '@plugyard/manifest-schema';
import type { stagePackage } from '@plugyard/packer';
import type { NetworkOptions } from '@plugyard/sandboxed-fetch';
import type { Tracer } from './calls/call-trace.js';
import type { RemoteRuntimes } from './lifecycle/remote.js';

export interface HostOptions {
  /** The folder that holds everything. It is made if need be, and several hosts may share it. */
  home: string;
  /** The home is thrown away after use, so an install does not wait for the disk. */
  temporary?: boolean;
  /** Asked before an agent runs a tool that has effects. Without one, such calls are refused. */
  approver?: Approver;
  /**
   * The environment from which the host takes PATH, HOME and LANG for plugins, and `PLUGYARD_SECRETS_KEY`, `GITHUB_TOKEN`
   * and the providers' variables for itself. Default: `process.env`.
   */
  env?: Record<string, string | undefined>;
  /** The language of manifest text, and the one that plugins are told. Default: `en`. */
  locale?: string;
  /** A folder of plugin folders that can be installed by id, with no network. */
  builtInCatalog?: string;
  /** More manifest formats to install, beside the built-in ones. */
  formats?: readonly ManifestFormat[];
  /** Implements `ctx.owner.ask` and `ctx.models.lookAt`. */
  services?: HostServices;
  /** `false` makes the host behave as on a system that has no jail. */
  jail?: boolean;
  /** No plugin runs, and all else works, so that one that harms the host can be turned off or removed. */
  safeMode?: boolean;
  network?: NetworkOptions;
  /** For a program that serves OAuth redirects itself, and passes them to `oauth.finish`. By default the host listens. */
  oauthRedirectUri?: () => string;
  /** Further kinds of runtime, or replacements for the built-in ones. */
  runtimes?: RuntimeDefinitions;
  /** Runs the instances that the owner has sent to other machines. Without it they run here. */
  remote?: RemoteRuntimes;
  /** Records each call as a span. Without it, a caller's trace context is only passed on. */
  tracer?: Tracer;
  /** Governs restarts, idle stops, the failure budget and how long an approval waits. */
  clock?: Clock;
  /** For test rigs: changes what a runtime is given at each start, such as its `fetch`. What it puts in is not checked. */
  adaptLaunch?: (launch: Launch) => Launch;
  /** For test rigs: stands in for `stagePackage`. The folder that it gives must be on the home's file system. */
  stage?: typeof stagePackage;
}
