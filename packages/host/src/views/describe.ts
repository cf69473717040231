import type { ErrorInfo, Grant, Plugin, RuntimeSpec } from '@plugyard/core';
import {
  describeFields,
  type FieldView,
  instanceName,
  type MissingRequirement,
  missingFields,
  missingRequirements,
  resolveValues,
} from '@plugyard/settings-migrate';
import type { Catalog } from '../catalog/catalog.js';
import { isReviewDue } from '../catalog/pins.js';
import type { ToolChanges } from '../catalog/tool-changes.js';
import { type ToolStatus, toolStatusOf } from '../catalog/tool-status.js';
import type { ToolProblem } from '../catalog/tool-table.js';
import { type Command, commandsOf } from '../instances/commands.js';
import type { Configurations } from '../instances/configuration.js';
import { type HeldGrant, heldGrants } from '../instances/grants.js';
import type { Instance } from '../instances/instance.js';
import { describeLimits, type LimitView } from '../instances/limits.js';
import { type Placement, placementOf } from '../instances/placement.js';
import type { Registry } from '../instances/registry.js';
import { signInNeed, type SignInState, signInStateOf } from '../instances/sign-in-state.js';
import { type Enforcement, enforcementOf } from '../lifecycle/enforcement.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { needsOwner, type Problems } from '../lifecycle/problems.js';
import type { RemoteRuntimes } from '../lifecycle/remote.js';
import type { PublishedPort } from '../lifecycle/run.js';
import type { LoggedRefusal, PluginLog } from '../log/plugin-log.js';
import type { Origin } from '../packages/packages.js';
import type { ProviderStatus } from '../settings/providers.js';
import type { Home } from '../store/home.js';
import type { Preferences } from '../store/preferences.js';
import { describeKeys, type KeyAccess, type KeysDeps } from './keys.js';
import { offeredGrants } from './offered-grants.js';
import { describeRuntime, type PermissionLine, permissionLines } from './permission-lines.js';

const UNSEEN_REFUSALS = 'A file that it cannot reach is listed only if a call names it, so there may have been others.';

/** A plugin's identity, from its manifest. */
export interface PluginIdentity extends Pick<Plugin, 'id' | 'name' | 'version' | 'description' | 'format'> {
  formatLabel: string;
  kind: RuntimeSpec['kind'];
  /** The type of chat channel that it provides, if any. */
  channel?: NonNullable<Plugin['channel']>['type'];
}

export interface PluginSummary extends PluginIdentity {
  /** The plugin's id. `id` is the instance's, which differs for a second instance. */
  plugin: string;
  /**
   * `ready` starts on first use. `failed`: its last start did, and the next call tries again. `needs-owner`: its server
   * refuses its credentials. `awaiting-consent` is a folder that Scan found.
   */
  status:
    | 'ready'
    | 'starting'
    | 'running'
    | 'restarting'
    | 'failed'
    | 'needs-setup'
    | 'needs-owner'
    | 'needs-sign-in'
    | 'disabled'
    | 'awaiting-consent';
  /** Why it is off or has failed, or what it needs. */
  detail?: string;
  /** The host turned it off, after crashes or errors. */
  gaveUp?: true;
  /** A tool has changed since the owner accepted it, or has a read-only hint that is not accepted yet. */
  reviewDue?: true;
  origin: Origin;
}

export interface PluginInfo extends PluginSummary, Pick<Plugin, 'author' | 'license' | 'homepage' | 'unserved'> {
  runs: string;
  /** Present when the owner has sent it to the workers. */
  remote?: Placement;
  /** What `rollback` would go back to. */
  previousVersion?: string;
  folders: { package: string; data: string };
  permissions: {
    declared: PermissionLine[];
    granted: HeldGrant[];
    /** What it asks for and only the owner can allow. Setup offers these. */
    offered: Grant[];
    enforced: Enforcement;
  };
  /** Which keys its code can read, and which it cannot. */
  keys: KeyAccess[];
  limits: LimitView[];
  /** Why it has failed or needs the owner, with the next step. */
  problem?: ErrorInfo;
  /** Present if it can be signed in with OAuth. */
  signIn?: SignInState;
  /** Newest first. */
  refusals: LoggedRefusal[];
  /** What `refusals` can miss. Only where this is absent does an empty list mean that nothing was refused. */
  unseenRefusals?: string;
  /** What it listens on in its jail, while it runs. */
  ports: PublishedPort[];
  settings: FieldView[];
  providers: ProviderStatus[];
  missing: MissingRequirement[];
  /** As last listed. Empty until it has run once. */
  tools: ToolStatus[];
  toolProblems: ToolProblem[];
  commands: Command[];
  /** The declared commands that its code has not registered. Empty unless it is running. */
  missingCommands: string[];
}

/** An instance after something was done to it. `problem` says why it could not be started. */
export interface Outcome extends PluginSummary {
  /** The install scripts that failed, or were not run. A server often works without them. */
  scriptProblems?: string[];
  /** After an update, if both versions have listed their tools. */
  toolChanges?: ToolChanges;
  problem?: ErrorInfo;
}

export function identityOf(plugin: Plugin): PluginIdentity {
  const { id, name, version, description, format, runtime, channel } = plugin;
  // An earlier release stored no label, and its model stays in use if the manifest no longer loads.
  const formatLabel = plugin.formatLabel || format;
  return {
    id,
    name,
    version,
    description,
    format,
    formatLabel,
    kind: runtime.kind,
    ...(channel && { channel: channel.type }),
  };
}

interface Deps extends KeysDeps {
  registry: Registry;
  configurations: Configurations;
  catalog: Catalog;
  lifecycle: Lifecycle;
  problems: Problems;
  preferences: Preferences;
  pluginLog: PluginLog;
  home: Home;
  remote?: RemoteRuntimes;
}

/** Describes instances to the owner. It starts nothing. */
export class Descriptions {
  readonly #deps: Deps;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  summary(instance: Instance): Promise<PluginSummary> {
    return this.#summarize(instance, this.#deps.problems);
  }

  summaries(instances: Instance[]): Promise<PluginSummary[]> {
    const problems = this.#deps.problems.snapshot();
    return Promise.all(instances.map((instance) => this.#summarize(instance, problems)));
  }

  async #summarize(instance: Instance, problems: Pick<Problems, 'of'>): Promise<PluginSummary> {
    const { configurations, catalog, lifecycle } = this.#deps;
    const { id, plugin, disabled, saved } = instance;
    const summary = {
      ...identityOf(plugin),
      id,
      plugin: plugin.id,
      name: instanceName(plugin, resolveValues(plugin.settings, saved)),
      origin: instance.package.origin,
      ...(plugin.toolPolicy.undeclared &&
        isReviewDue(catalog.claimsOf(instance), instance) && { reviewDue: true as const }),
    };
    if (disabled)
      return {
        ...summary,
        status: 'disabled',
        detail: disabled.reason,
        ...(disabled.by !== 'owner' && { gaveUp: true }),
      };
    const missing = missingFields(await configurations.setupOf(instance)).map(({ key }) => key);
    if (missing.length > 0)
      return { ...summary, status: 'needs-setup', detail: `It needs a value for ${missing.join(', ')}.` };
    const status = lifecycle.statusOf(id);
    const error = signInNeed(instance) ?? problems.of(instance)?.error;
    if (error?.code === 'NEEDS_SIGN_IN') return { ...summary, status: 'needs-sign-in', detail: error.message };
    if (!error) return { ...summary, status: status === 'stopped' ? 'ready' : status };
    if (needsOwner(error)) return { ...summary, status: 'needs-owner', detail: error.message };
    return { ...summary, status: status === 'stopped' ? 'failed' : status, detail: error.message };
  }

  /** The summary of an instance as it is now, after a change. */
  async outcome(id: string, problem?: ErrorInfo): Promise<Outcome> {
    return { ...(await this.summary(this.#deps.registry.get(id))), ...(problem && { problem }) };
  }

  async info(instance: Instance): Promise<PluginInfo> {
    const { registry, configurations, providers, catalog, lifecycle, confinement, pluginLog, home, remote } =
      this.#deps;
    const { id, plugin, grants, saved } = instance;
    const { author, license, homepage, unserved } = plugin;
    const setup = await configurations.setupOf(instance);
    const table = catalog.toolsOf(instance);
    const registered = lifecycle.runOf(id)?.plugin.commands?.list();
    return {
      ...(await this.summary(instance)),
      author,
      license,
      homepage,
      unserved: [...unserved],
      runs: describeRuntime(instance.package, saved),
      remote: placementOf(instance, remote !== undefined),
      previousVersion: registry.plugin(plugin.id)?.previous?.plugin.version,
      folders: { package: instance.package.dir, data: home.foldersOf(id).data },
      permissions: {
        declared: permissionLines(instance.package, new Map([[id, saved]])),
        granted: heldGrants(instance),
        offered: offeredGrants(instance),
        enforced: await enforcementOf(instance.package, grants, confinement),
      },
      keys: await describeKeys(this.#deps, instance, setup),
      limits: describeLimits(this.#deps.preferences, instance),
      problem: signInNeed(instance) ?? this.#deps.problems.of(instance)?.error,
      signIn: signInStateOf(instance),
      refusals: pluginLog.refusals(id),
      unseenRefusals: instance.package.traits.address === undefined ? UNSEEN_REFUSALS : undefined,
      ports: [...(lifecycle.runOf(id)?.ports.values() ?? [])],
      settings: describeFields(setup),
      providers: plugin.permissions.providers.map((need) => providers.status(need.id)),
      missing: missingRequirements(setup),
      tools: table?.tools.map((served) => toolStatusOf(served, instance)) ?? [],
      toolProblems: [...(table?.problems ?? [])],
      commands: commandsOf(instance),
      missingCommands: plugin.commands.map(({ name }) => name).filter((name) => registered?.includes(name) === false),
    };
  }
}
