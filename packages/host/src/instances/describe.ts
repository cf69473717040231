import type { ErrorInfo, Plugin, PluginFormat, RuntimeSpec } from '@plugyard/core';
import {
  describeFields,
  type FieldView,
  instanceName,
  type MissingRequirement,
  missingFields,
  missingRequirements,
  resolveValues,
} from '@plugyard/settings-migrate';
import { type Command, commandsOf } from '../calls/commands-api.js';
import type { ToolProblem } from '../calls/tool-table.js';
import { statusOf, type ToolStatus } from '../calls/tools-api.js';
import type { Origin } from '../installs/packages.js';
import { describeRuntime, type PermissionLine, permissionLines } from '../installs/permission-lines.js';
import type { Parts } from '../parts.js';
import { type Placement, placementOf } from '../remote/placement.js';
import type { ProviderStatus } from '../settings/providers.js';
import type { Denial } from './denials.js';
import { type Enforcement, enforcementOf } from './enforcement.js';
import type { Grant, Instance } from './instance.js';
import type { PublishedPort } from './run.js';

/** Who a plugin says it is. */
export interface PluginIdentity {
  id: string;
  name: string;
  version: string;
  description: string;
  format: PluginFormat;
  formatLabel: string;
  kind: RuntimeSpec['kind'];
  /** The type of chat channel that it provides, if any. */
  channel?: NonNullable<Plugin['channel']>['type'];
}

export interface PluginSummary extends PluginIdentity {
  /** The plugin's id. `id` is the instance's, which differs for a second instance. */
  plugin: string;
  /** `ready` starts on first use. `awaiting-consent` is a folder that Scan found. */
  status: 'ready' | 'starting' | 'running' | 'restarting' | 'needs-setup' | 'disabled' | 'awaiting-consent';
  /** Why it is off, or what it needs. */
  detail?: string;
  origin: Origin;
}

export interface PluginInfo extends PluginSummary, Pick<Plugin, 'author' | 'license' | 'homepage' | 'unserved'> {
  runs: string;
  /** Present when the owner has sent it to the workers. */
  remote?: Placement;
  /** What `rollback` would go back to. */
  previousVersion?: string;
  folders: { package: string; data: string };
  permissions: { declared: PermissionLine[]; granted: Grant[]; enforced: Enforcement };
  /** Newest first. */
  refusals: (Denial & { at: string })[];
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

export async function summarise(instance: Instance, { configurations, fleet }: Parts): Promise<PluginSummary> {
  const { id, plugin, disabled, saved } = instance;
  const summary = {
    ...identityOf(plugin),
    id,
    plugin: plugin.id,
    name: instanceName(plugin, resolveValues(plugin.settings, saved)),
    origin: instance.package.origin,
  };
  if (disabled) return { ...summary, status: 'disabled', detail: disabled.reason };
  const missing = missingFields(await configurations.setupOf(instance)).map(({ key }) => key);
  if (missing.length > 0)
    return { ...summary, status: 'needs-setup', detail: `It needs a value for ${missing.join(', ')}.` };
  const status = fleet.statusOf(id);
  return { ...summary, status: status === 'stopped' ? 'ready' : status };
}

export async function describe(instance: Instance, parts: Parts): Promise<PluginInfo> {
  const { id, plugin, grants, saved } = instance;
  const { author, license, homepage, unserved } = plugin;
  const setup = await parts.configurations.setupOf(instance);
  const table = parts.toolLists.get(instance);
  const registered = parts.fleet.runOf(id)?.plugin.commands?.list();
  return {
    ...(await summarise(instance, parts)),
    author,
    license,
    homepage,
    unserved: [...unserved],
    runs: describeRuntime(plugin, saved),
    remote: placementOf(instance, parts.context),
    previousVersion: parts.registry.plugin(plugin.id)?.previous?.plugin.version,
    folders: { package: instance.package.dir, data: parts.context.home.data(id) },
    permissions: {
      declared: permissionLines(plugin, new Map([[id, saved]])),
      granted: structuredClone(grants),
      enforced: await enforcementOf(instance.package, grants, parts.confinement),
    },
    refusals: parts.log.refusals(id),
    ports: [...(parts.fleet.runOf(id)?.notes.ports.values() ?? [])],
    settings: describeFields(setup),
    providers: plugin.permissions.providers.map((need) => parts.providers.status(need.id)),
    missing: missingRequirements(setup),
    tools: table?.tools.map((served) => statusOf(served, instance)) ?? [],
    toolProblems: [...(table?.problems ?? [])],
    commands: commandsOf(instance),
    missingCommands: plugin.commands.map(({ name }) => name).filter((name) => registered?.includes(name) === false),
  };
}
