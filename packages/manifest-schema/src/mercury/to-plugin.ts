import { HOST_VERSIONS, type Permissions, quote, type RuntimeSpec } from '@plugyard/core';
import type { PluginFields } from '../format.js';
import { toPackagePath } from '../package-path.js';
import { entriesOf } from '../report.js';
import { WINDOWS_VARIABLES } from '../variables.js';
import { webAddress } from '../web-address.js';
import type { MercuryManifest, MercuryPermissions } from './manifest.js';
import { toCondition, toSettings } from './to-settings.js';

export function toPlugin(manifest: MercuryManifest, platform: string): PluginFields {
  const { id, name, version, description, author, license, engines, platforms, contributes = {} } = manifest;
  const runtime = toRuntime(manifest, platform);
  return {
    id,
    name,
    version,
    description,
    author,
    license,
    homepage: webAddress(manifest.homepage),
    requires: { mercury: engines.mercury, pluginApi: engines.pluginApi ?? '^1.0.0', platforms },
    runtime,
    serverScript: runtime.kind === 'mcp-stdio' && !runtime.packaged ? runtime.args[0] : undefined,
    executables: toExecutables(manifest),
    checksums: Object.fromEntries(entriesOf(manifest.checksums).map(([path, sum]) => [toPackagePath(path), sum])),
    tools: (contributes.tools ?? []).map(({ name, description, readOnly = false, timeoutMs = 60_000 }) => ({
      name,
      description,
      readOnly,
      effects: readOnly ? 'none' : 'external',
      timeoutMs,
      stream: false,
      internal: false,
    })),
    commands: (contributes.commands ?? []).map(({ name, description }) => ({ name, description })),
    channel: contributes.channel && { type: contributes.channel.type },
    settings: toSettings(manifest.settings ?? {}),
    permissions: toPermissions(manifest.permissions ?? {}),
    environment: {
      inherit: ['PATH', 'HOME', 'TMPDIR', 'LANG', 'LC_ALL', 'TZ', 'SystemRoot', ...WINDOWS_VARIABLES],
      fixed: { MERCURY_PLUGIN_ID: id, MERCURY_PLUGIN_VERSION: version, MERCURY_PLUGIN_API: HOST_VERSIONS.pluginApi },
      settingsJson: 'MERCURY_PLUGIN_SETTINGS',
      dataDir: 'MERCURY_PLUGIN_DATA_DIR',
    },
    unserved: toUnserved(manifest),
  };
}

function toRuntime({ entry = '', server }: MercuryManifest, platform: string): RuntimeSpec {
  if (!server) return { kind: 'module', entry: toPackagePath(entry) };
  const { command, args = [] } = server.platforms?.[platform] ?? server;
  if (command !== 'node') return { kind: 'mcp-stdio', command: toPackagePath(command), args, packaged: true };
  const [script = '', ...rest] = args;
  return { kind: 'mcp-stdio', command, args: [script.replaceAll('\\', '/'), ...rest], packaged: false };
}

function toExecutables({ server }: MercuryManifest): string[] {
  const commands = server ? [server, ...Object.values(server.platforms ?? {})].map(({ command }) => command) : [];
  return [...new Set(commands.filter((command) => command !== 'node').map(toPackagePath))];
}

function toPermissions(permissions: MercuryPermissions): Permissions {
  const {
    network = [],
    secrets = [],
    optionalSecrets = {},
    providers = {},
    desktop = false,
    askOwner = false,
    useModels = false,
    ...unknown
  } = permissions;
  const needs: Permissions['providers'] = [];
  const labels = Object.entries(unknown).map(([key, value]) => (value === true ? key : `${key}: ${quote(value)}`));
  for (const [id, need] of entriesOf(providers)) {
    if (id !== 'openai' && id !== 'grok') labels.push(`providers.${id}`);
    else if (typeof need === 'string') needs.push({ id, unlocks: need });
    else needs.push({ id, unlocks: need.unlocks, when: toCondition(need.when), alternative: need.alternative });
  }
  return {
    network: { hosts: network },
    secrets: [...new Set(secrets)],
    optionalSecrets,
    providers: needs,
    desktop,
    askOwner,
    useModels,
    labels,
  };
}

function toUnserved({ contributes }: MercuryManifest): string[] {
  const { renderers = [], tools = [] } = contributes ?? {};
  return [
    ...renderers.map(({ language }) => `Its renderer is not used, so "${language}" blocks are shown as text.`),
    ...tools
      .filter(({ screenshots }) => screenshots)
      .map(({ name }) => `The host does not ask ${name} to add a screenshot to its result.`),
  ];
}
