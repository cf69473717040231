import type { Grant, Plugin, SettingValues } from '@plugyard/core';
import type { Package } from '../installs/packages.js';
import type { Failures } from './failure-budget.js';

/** One configured use of a plugin, as the store had it at one moment. */
export interface Instance {
  /** The plugin's id for its first instance, and `ID@NAME` for the others. */
  id: string;
  prefix: string;
  package: Package;
  plugin: Plugin;
  /** Which code the owner lets run where there is no jail. */
  unconfined: UnconfinedConsent | undefined;
  /** The owner wants it run on workers. */
  remote: boolean;
  disabled: Disabled | undefined;
  failures: Failures;
  /** Only what the owner or the plugin's `state` has set, so that defaults can change. */
  saved: SettingValues;
  grants: Grant[];
  /** By the tool's name within the plugin. */
  toolChoices: Map<string, ToolChoice>;
}

export type UnconfinedConsent = 'folder' | 'any';

export interface Disabled {
  by: 'owner' | 'crashes' | 'errors';
  reason: string;
  at: string;
}

export type { Grant };

export interface ToolChoice {
  switchedOn: boolean | undefined;
  alwaysAllowed: boolean;
}

export function grantsOf(instance: Instance, kind: Grant['kind']): string[] {
  return instance.grants.filter((grant) => grant.kind === kind).map((grant) => grant.target);
}

export function isSwitchedOn({ plugin, toolChoices }: Instance, localName: string): boolean {
  const { switchedOn } = plugin.toolPolicy;
  return toolChoices.get(localName)?.switchedOn ?? (switchedOn === 'all' || switchedOn.includes(localName));
}

/** Whether it has work of its own between calls, such as timers or a chat, and so should be kept running. */
export function isResident({ runtime, channel }: Plugin): boolean {
  return runtime.kind === 'module' || channel !== undefined;
}
