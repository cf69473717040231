import { fillIn, type Plugin, type SettingValues } from '@plugyard/core';
import { resolveValues, toVariables } from '@plugyard/settings-migrate';
import type { Package } from '../packages/packages.js';

/** One thing that a plugin asks for, in the owner's words. */
export interface PermissionLine {
  /** The same in two versions when they ask for the same thing. */
  key: string;
  text: string;
  /** To be shown as a warning. */
  warning?: true;
}

export type PluginVersion = Pick<Package, 'plugin' | 'traits'>;

/** The saved settings of a plugin's instances, by instance id. An MCP address can depend on them. */
export type InstanceSettings = ReadonlyMap<string, SettingValues>;

/** Everything that the manifest asks for, from the most to the least far-reaching. */
export function permissionLines(version: PluginVersion, instances: InstanceSettings): PermissionLine[] {
  const { permissions, channel, settings } = version.plugin;
  const { network, secrets, optionalSecrets, providers, desktop, askOwner, useModels, labels } = permissions;
  const line = (key: string, text: string): PermissionLine => ({ key, text });
  const credentials = settings.fields.filter(
    ({ type, variable = '' }) => type === 'secret' && !secrets.includes(variable),
  );
  const inertLabels = labels.filter(
    (label) => !(label.startsWith('network:') && (network.anyPublic ?? network.localhost)),
  );
  const lines: (PermissionLine | false | undefined)[] = [
    desktop && { ...line('desktop', 'Control this computer: see the screen, move the mouse and type'), warning: true },
    channel && line(`channel:${channel.type}`, `Carry your ${channel.type} chat with the agent`),
    network.anyPublic !== undefined &&
      line('network', `Reach any public host (${network.anyPublic.replace(/\.$/, '')})`),
    ...network.hosts.map((host) => line(`network:${host}`, `Reach ${host}`)),
    network.asks && line('askHosts', 'Ask you before a call reaches a new host'),
    network.localhost && line('label:network:localhost', 'Reach a server on this machine, once you grant its port'),
    ...(permissions.packageRegistries ?? []).map((name) =>
      line(`mirror:${name}`, `Reach your ${name} mirror, if you have set one`),
    ),
    ...addressLines(version, instances),
    ...signInLines(version.plugin),
    ...settings.fields.map(
      ({ key, format }) =>
        (format === 'folder' || format === 'file') &&
        line(
          `${format}:${key}`,
          `${format === 'folder' ? 'Read and write the folders' : 'Read the files'} that you name in its setting ${key}`,
        ),
    ),
    ...providers.map(({ id, unlocks }) => line(`provider:${id}`, `Use your ${id} key (${unlocks})`)),
    ...secrets.map((name) => {
      const optional = Object.hasOwn(optionalSecrets, name) ? 'optional ' : '';
      return line(`secret:${name}`, `Read the ${optional}secret ${name}, as set for it or in the home's .env`);
    }),
    ...credentials.map(({ key }) => line(`credential:${key}`, `Get the credential ${key} that you set for it`)),
    askOwner && line('askOwner', 'Ask you questions'),
    useModels && line('useModels', 'Show images to your models'),
    ...inertLabels.map((label) => line(`label:${label}`, `Declares "${label}", which by itself grants nothing`)),
  ];
  return lines.filter((found) => found !== false && found !== undefined);
}

/** What the host starts, or talks to, for an instance with these saved settings. */
export function describeRuntime({ plugin, traits }: PluginVersion, saved: SettingValues = {}): string {
  if (traits.address !== undefined) return fillInSettings(traits.description, plugin, saved);
  const { runtime, settings, pin } = plugin;
  const argsSetting = runtime.kind === 'mcp-stdio' && runtime.template?.argsSetting;
  const args = argsSetting && resolveValues(settings, saved)[argsSetting];
  return [traits.description, args, pin && `(pinned at ${pin.version})`].filter(Boolean).join(' ');
}

function addressLines(
  { plugin, traits: { address: template } }: PluginVersion,
  instances: InstanceSettings,
): PermissionLine[] {
  if (template === undefined) return [];
  return [...instances].map(([id, saved]) => {
    const address = fillInSettings(template, plugin, saved);
    const calls = id === plugin.id ? 'its calls' : `the calls of ${id}`;
    return { key: `server:${id}:${address}`, text: `Send ${calls} to ${address}` };
  });
}

/** The host sends the client's secret to the token address, whatever the plugin itself may reach. */
function signInLines({ oauth }: Plugin): PermissionLine[] {
  if (!oauth) return [];
  const places = new Set([oauth.authorizeUrl, oauth.tokenUrl].map((url) => URL.parse(url)?.origin ?? url));
  const at = [...places].join(' and ');
  return [{ key: `sign-in:${at}`, text: `Have you sign in at ${at}, and get the tokens` }];
}

/** Fills in settings and their defaults. A secret, or a setting with no value, stays as `${KEY}`. */
function fillInSettings(template: string, { settings }: Plugin, saved: SettingValues): string {
  const variables = new Map(Object.entries(toVariables(settings, resolveValues(settings, saved))));
  return fillIn(template, (name) => variables.get(name));
}
