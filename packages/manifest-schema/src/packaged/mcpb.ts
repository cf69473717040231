import { fillIn, type JsonObject, type SettingValue, shellWord } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import { PLATFORMS } from '../names.js';
import { checkSchema } from '../schema-issues.js';
import { type Input, serverFields } from '../server/read.js';
import { isSecretName } from '../server/secret-name.js';
import { validateMcpb } from '../validators.js';
import { type About, aboutOf, toPluginId, toSettingKey } from './common.js';

interface Start {
  command?: string;
  args?: string[];
  env?: Record<string, string>;
}

interface Option {
  type: 'string' | 'number' | 'boolean' | 'directory' | 'file';
  title?: string;
  description?: string;
  required?: boolean;
  default?: SettingValue | string[];
  sensitive?: boolean;
  multiple?: boolean;
  min?: number;
  max?: number;
}

interface Bundle extends About {
  name: string;
  display_name?: string;
  server: { type: string; entry_point?: string; mcp_config?: Start & { platform_overrides?: Record<string, Start> } };
  user_config?: Record<string, Option>;
  compatibility?: { platforms?: string[] };
}

const ROOT = '${PLUGIN_ROOT}';
const OWNER_FOLDERS = new Map([
  ['HOME', ''],
  ['DESKTOP', '/Desktop'],
  ['DOCUMENTS', '/Documents'],
  ['DOWNLOADS', '/Downloads'],
]);

export function isBundle(json: JsonObject): boolean {
  return 'dxt_version' in json || (typeof json.manifest_version === 'string' && !('runtime' in json));
}

/** The manifest of an MCP Bundle, a `.mcpb` or `.dxt` file. */
export function readBundle(json: JsonObject, { report, platform, pin }: ReadContext): PluginFields | undefined {
  checkSchema(json, validateMcpb, report);
  if (report.failed) return undefined;
  const bundle = json as unknown as Bundle;
  const { name, display_name: title, server, user_config: options = {}, compatibility } = bundle;
  const [system = ''] = platform.split('-');
  const start: Start = {
    ...(server.type === 'uv' && { command: 'uv', args: ['run', server.entry_point ?? ''] }),
    ...server.mcp_config,
    ...server.mcp_config?.platform_overrides?.[system],
  };
  if (!start.command) {
    report.error(['server', 'mcp_config'], 'It names no "command".', 'Add the program that starts the server.');
    return undefined;
  }

  let usesOwnerFolder = false;
  const fill = (text: string): string =>
    fillIn(text, (variable) => {
      if (variable === '__dirname') return ROOT;
      if (variable === '/' || variable === 'pathSeparator') return system === 'win32' ? '\\' : '/';
      if (variable.startsWith('user_config.')) return `\${${toSettingKey(variable.slice('user_config.'.length))}}`;
      usesOwnerFolder ||= OWNER_FOLDERS.has(variable);
      return OWNER_FOLDERS.has(variable) ? `\${PLUGIN_DATA}${OWNER_FOLDERS.get(variable)}` : undefined;
    });
  const command = programOf(fill(start.command), server.type, system);
  const fields = serverFields(
    {
      id: toPluginId(name).toLowerCase(),
      command,
      args: start.args?.map(fill),
      env: Object.fromEntries(Object.entries(start.env ?? {}).map(([variable, value]) => [variable, fill(value)])),
      cwd: ROOT,
      inputs: Object.fromEntries(
        Object.entries(options).map(([key, option]) => [toSettingKey(key), inputOf(withSecrecy(key, option))]),
      ),
    },
    pin,
  );
  const systems = compatibility?.platforms ?? [];
  return {
    ...fields,
    ...aboutOf(bundle, pin),
    name: title ?? name,
    requires:
      systems.length > 0 ? { platforms: PLATFORMS.filter((it) => systems.includes(it.split('-')[0] ?? '')) } : {},
    executables: command.startsWith(ROOT) ? [command.slice(ROOT.length + 1).replaceAll('\\', '/')] : [],
    unserved: usesOwnerFolder ? ['It gets its own data folder where it asks for your home folder.'] : [],
  };
}

/** Published bundles often fail to mark a key as sensitive. */
function withSecrecy(key: string, option: Option): Option {
  const isUnmarkedKey = option.type === 'string' && !option.default && isSecretName(key);
  return isUnmarkedKey ? { ...option, sensitive: true } : option;
}

function programOf(command: string, type: string, system: string): string {
  if (command === 'python' && system !== 'win32') return 'python3';
  const path = /^(?![/$]|[A-Za-z]:).*[/\\]/.test(command) ? `${ROOT}/${command.replace(/^\.[/\\]/, '')}` : command;
  return type === 'binary' && system === 'win32' && path.startsWith(ROOT) ? path.replace(/(\.exe)?$/i, '.exe') : path;
}

/** A path is granted because the owner named it. So a default that is a path is only suggested, and never applies. */
function inputOf({
  type,
  title,
  description = '',
  required,
  default: given,
  sensitive,
  multiple,
  min,
  max,
}: Option): Input {
  const values = [given ?? []].flat().filter((value) => value !== '');
  const written = multiple ? values.map((value) => shellWord(String(value))).join(' ') || undefined : values[0];
  const format = type === 'directory' ? 'folder' : type === 'file' ? 'file' : undefined;
  const suggestions = values.map((value) =>
    fillIn(String(value), (variable) => (OWNER_FOLDERS.has(variable) ? `~${OWNER_FOLDERS.get(variable)}` : undefined)),
  );
  const isSuggested = format !== undefined || suggestions.some((text, index) => text !== String(values[index]));
  const value = isSuggested || sensitive ? undefined : written;
  return {
    description,
    secret: sensitive,
    field: {
      label: title,
      ...(!sensitive && (type === 'number' || type === 'boolean') && { type }),
      ...(!sensitive && { format }),
      ...((min ?? max) !== undefined && { range: { min, max } }),
      multiple,
      default: value,
      examples: isSuggested ? suggestions : [],
      required: value === undefined && (required === true || (isSuggested && values.length > 0)),
      setup: true,
    },
  };
}
