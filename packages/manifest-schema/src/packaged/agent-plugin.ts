import { isJsonObject, type JsonObject, quote, tryParseJson } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import { staysInPackage } from '../package-path.js';
import { checkSchema } from '../schema-issues.js';
import type { ServerDescription } from '../server/description.js';
import { type Input, serverFields } from '../server/read.js';
import { isSecretName } from '../server/secret-name.js';
import { validateAgentPlugin, validateAgentPluginServer } from '../validators.js';
import { type About, aboutOf, toPluginId, toSettingKey } from './common.js';

interface AgentPlugin extends About {
  name: string;
  extensions?: JsonObject;
}

type Entry = Pick<ServerDescription, 'command' | 'args' | 'env' | 'cwd' | 'url' | 'headers'> & { type: string };

const ROOT = '${PLUGIN_ROOT}';

/** Its file has the name of an old Mosael manifest, and some published ones lack `$schema`. */
export function isAgentPlugin(json: JsonObject): boolean {
  const { $schema: schema, name } = json;
  if (typeof schema === 'string' && schema.includes('agent-plugins.org')) return true;
  return (
    typeof name === 'string' && !name.includes('/') && !['id', 'runtime', 'entry', 'tools'].some((key) => key in json)
  );
}

/** Agent Plugins 1.0: `plugin.json`, with its servers in `mcp.json` and its skills in `skills/`. */
export function readAgentPlugin(json: JsonObject, { report, pin, beside }: ReadContext): PluginFields | undefined {
  checkSchema(json, validateAgentPlugin, report);
  if (report.failed) return undefined;
  const plugin = json as unknown as AgentPlugin;
  const text = beside?.read('mcp.json');
  const file = tryParseJson(text ?? '{}');
  const entries = Object.entries(isJsonObject(file) && isJsonObject(file.mcpServers) ? file.mcpServers : {});
  const servers = entries.flatMap(([name, entry]) =>
    isUsable(entry) ? [{ name, entry: entry as unknown as Entry }] : [],
  );
  const [served, ...others] = servers;
  if (!served) {
    const why = file === undefined ? 'Its mcp.json is not valid JSON.' : 'It has no usable MCP server in mcp.json.';
    report.error([], `${why} Skills are not served.`, 'A server has a "type", and a "command" or an https "url".');
    return undefined;
  }

  const { type, command, args, env, cwd = ROOT, url, headers } = served.entry;
  const inRoot = (path: string): string => path.replace(/^\.(?=\/|$)/, ROOT);
  const local = {
    command: inRoot(command ?? ''),
    args,
    env: { ...env, PLUGIN_ROOT: ROOT, PLUGIN_DATA: '${PLUGIN_DATA}' },
    cwd: inRoot(cwd),
    inputs: inputsOf(plugin),
  };
  const skills = beside?.list('skills') ?? [];
  return {
    ...serverFields({ id: toPluginId(plugin.name), ...(type === 'stdio' ? local : { url, headers }) }, pin),
    ...aboutOf(plugin, pin),
    executables: type === 'stdio' && command?.startsWith('./') ? [command.slice(2)] : [],
    unserved: [
      ...(skills.length > 0 ? [`Its skills are not served: ${skills.join(', ')}.`] : []),
      ...others.map(
        ({ name }) => `Its server ${quote(name)} is not part of this plugin. Importing its mcp.json adds it.`,
      ),
      ...entries.flatMap(([name, entry]) =>
        isUsable(entry) ? [] : `Its server ${quote(name)} is not valid, and is left out.`,
      ),
    ],
  };
}

function isUsable(entry: unknown): boolean {
  if (!validateAgentPluginServer(entry)) return false;
  const { type, command = '', url = '' } = entry as Entry;
  if (type !== 'stdio') return /^(https:\/\/|http:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$))/i.test(url);
  return command.startsWith('./') ? staysInPackage(command.slice(2)) : /^[^/\\\s]+$/.test(command);
}

/** The format declares no settings. Publishers list the variables of their server in an extension's `config`. */
function inputsOf({ extensions = {} }: AgentPlugin): Record<string, Input> {
  const listed = Object.values(extensions).flatMap((it) =>
    isJsonObject(it) && Array.isArray(it.config) ? it.config : [],
  );
  const inputs = listed.filter(isJsonObject).flatMap(({ key, title, description, sensitive }): [string, Input][] => {
    if (typeof key !== 'string' || toSettingKey(key) !== key) return [];
    const field = { setup: true, ...(typeof title === 'string' && { label: title }) };
    const about = typeof description === 'string' ? description : undefined;
    return [[key, { description: about, secret: sensitive === true || isSecretName(key), optional: true, field }]];
  });
  return Object.fromEntries(inputs);
}
