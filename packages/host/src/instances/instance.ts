import { hash } from 'node:crypto';
import type { Grant, Plugin, SettingValues } from '@plugyard/core';
import type { Package } from '../packages/packages.js';
import type { Limits } from '../settings/limits.js';
import { declaredSecrets } from '../settings/secrets.js';
import type { Failures } from './failure-budget.js';

/** The name of a secret that changes when the owner signs in or out, and not when a token is renewed. */
export const SIGN_IN_STAMP = 'oauth:stamp';

/** One configured use of a plugin, as the store had it at one moment. */
export interface Instance {
  /** The plugin's id for its first instance, and `ID@NAME` for the others. */
  id: string;
  prefix: string;
  /** Differs from that of a purged instance with the same id. */
  dataKey: string;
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
  /** Its stored secrets, by name, still sealed. */
  sealed: Map<string, string>;
  grants: Grant[];
  bindings: StoredBinding[];
  /** Only those that the owner has set for this instance. */
  limits: Partial<Limits>;
  /** By the tool's name within the plugin. */
  toolChoices: Map<string, ToolChoice>;
  /** By the same names. Empty until the owner has reviewed its tools. */
  toolPins: Map<string, ToolPin>;
}

/** A key that the plugin does not get, and the hosts whose requests do. */
export interface Binding {
  name: string;
  /** `HOST` or `HOST:PORT`. The default port is 443. */
  hosts: string[];
}

export interface StoredBinding extends Binding {
  /** Random. The placeholder is made from it, and so is the same in every process. */
  seed: string;
}

export type UnconfinedConsent = 'folder' | 'any';

export interface Disabled {
  by: 'owner' | 'crashes' | 'errors';
  reason: string;
  at: string;
}

export interface ToolChoice {
  switchedOn: boolean | undefined;
  alwaysAllowed: boolean;
  timeoutSeconds: number | undefined;
}

/** A server's tool, as the owner accepted it. */
export interface ToolPin {
  /** Of its title, its description and its schemas. */
  digest: string;
  /** The owner accepted the server's word that it only reads. */
  readOnly: boolean;
}

/** Whether it has work of its own between calls, such as timers or a chat, and so should be kept running. */
export function isResident({ package: installed, plugin }: Instance): boolean {
  return installed.traits.resident === true || plugin.channel !== undefined;
}

/** Changes whenever one of its declared secrets is set or removed, or the owner signs in or out. It needs no key. */
export function credentialsStamp(instance: Instance): string {
  const sealed = [...declaredSecrets(instance), SIGN_IN_STAMP].flatMap((name) => instance.sealed.get(name) ?? []);
  return sealed.length === 0 ? '' : digestOf(sealed);
}

/** Changes with whatever the owner can change about how this one instance starts. */
export function setupStamp(instance: Instance): string {
  const { package: installed, saved, grants, bindings, unconfined, remote, limits } = instance;
  return digestOf([installed.folder, saved, credentialsStamp(instance), grants, bindings, unconfined, remote, limits]);
}

function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url');
}
