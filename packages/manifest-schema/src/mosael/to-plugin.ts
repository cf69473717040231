import type { Plugin, SettingField } from '@plugyard/core';
import type { PluginFields } from '../format.js';
import { launcherOf, programName } from '../launcher.js';
import { pythonStartOf } from '../python-start.js';
import { WINDOWS_VARIABLES } from '../variables.js';
import { webAddress } from '../web-address.js';
import type { MosaelManifest, Translate } from './manifest.js';

export const INHERITED_VARIABLES = [
  'PATH',
  'HOME',
  'LANG',
  ...WINDOWS_VARIABLES,
  'SYSTEMDRIVE',
  'PROGRAMFILES',
  'PROGRAMFILES(X86)',
];

interface ReadSections extends Pick<Plugin, 'runtime' | 'pin' | 'tools' | 'toolPolicy' | 'oauth'> {
  fields: SettingField[];
}

export function toPlugin(manifest: MosaelManifest, sections: ReadSections, translate: Translate): PluginFields {
  const { id, author, license, instance, permissions = [] } = manifest;
  const { runtime, fields, oauth, tools, toolPolicy } = sections;
  const prose = (manifest.toolsets ?? manifest.skills ?? []).map(({ description }) => description);
  const isScript = runtime.kind === 'script';
  return {
    id,
    name: translate(manifest.name) ?? id,
    version: manifest.version.trim(),
    description: [manifest.summary, manifest.description, ...prose].map((text) => translate(text)).find(Boolean) ?? '',
    author: translate(typeof author === 'object' ? author.name : author),
    license,
    homepage: webAddress(manifest.homepage),
    runtime,
    executables: runtime.kind === 'mcp-stdio' && runtime.packaged ? [runtime.command] : [],
    tools,
    toolPolicy,
    settings: { version: 1, fields, groups: [], migrations: [], requiredToRun: true },
    ...(oauth && { oauth }),
    permissions: {
      network: {
        hosts: [],
        ...(permissions.some(isLocalhost) && { localhost: true }),
        anyPublic: reasonForNetwork(manifest, sections),
      },
      labels: [...new Set(permissions)],
      ...(manifest.package_sources?.length && { packageRegistries: [...new Set(manifest.package_sources)] }),
    },
    environment: {
      inherit: INHERITED_VARIABLES,
      fixed: { MOSAEL_PLUGIN: '1', ...(isScript && { PYTHONUTF8: '1', PYTHONIOENCODING: 'utf-8' }) },
      dataDir: isScript ? 'MOSAEL_PLUGIN_DATA_DIR' : undefined,
      locale: 'MOSAEL_LOCALE',
    },
    instanceNameTemplate: translate(instance?.name_template),
    unserved: toUnserved(manifest),
  };
}

function isLocalhost(label: string): boolean {
  return label.trim().toLowerCase() === 'network:localhost';
}

/** Mosael's other permissions name services and not hosts, so the network is all public hosts or none. */
function reasonForNetwork({ permissions }: MosaelManifest, sections: ReadSections): string | undefined {
  const asked = permissions?.filter((label) => /^network(:|$)/i.test(label.trim()) && !isLocalhost(label)) ?? [];
  if (asked.length > 0) return `it asks for ${asked.join(', ')}, which its format cannot limit to some hosts`;
  const launcher = downloaderOf(sections);
  if (launcher) return `it is started by ${launcher}, which downloads it`;
  return permissions ? undefined : 'its manifest does not list its permissions';
}

/** The name of the command that will download the server at its start. */
function downloaderOf({ runtime, pin }: ReadSections): string | undefined {
  if (runtime.kind !== 'mcp-stdio' || runtime.packaged) return undefined;
  if (pin && (launcherOf(runtime) ?? pythonStartOf(runtime))) return undefined;
  if (programName(runtime.command) === 'uv' && runtime.args[0] === 'run') return 'uv run';
  return launcherOf(runtime)?.name;
}

function toUnserved({ provides = [], services }: MosaelManifest): string[] {
  const sentences = provides.map((name) => `Its "${name}" capability is for the Mosael app, and is not used here.`);
  if (Array.isArray(services) && services.length > 0) sentences.push('Its local services are not started for it.');
  return sentences;
}
