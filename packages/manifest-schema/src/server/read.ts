import { type JsonObject, type Pin, quote, type RuntimeSpec, type SettingField, shellWord } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import { parseLauncher } from '../launcher.js';
import { parseUvRun } from '../python-start.js';
import type { Report } from '../report.js';
import { checkSchema } from '../schema-issues.js';
import { validateServer } from '../validators.js';
import { isReservedVariable } from '../variables.js';
import type { ServerDescription, ServerInput } from './description.js';

export const ARGS_SETTING = 'args';

/** Long enough for a browser or a search, and for the owner to answer a question about a host meanwhile. */
const CALL_TIMEOUT_MS = 300_000;

export function readServer(json: JsonObject, { report, pin }: ReadContext): PluginFields | undefined {
  checkSchema(json, validateServer, report);
  if (report.failed) return undefined;
  const server = json as unknown as ServerDescription;
  checkServer(server, report);
  return serverFields(server, pin);
}

/** An input, with what a format may say of its setting besides. */
export type Input = ServerInput & { field?: Partial<SettingField> };

/** How any server runs, whichever format describes it. */
export function serverFields(server: ServerDescription & { inputs?: Record<string, Input> }, pin?: Pin): PluginFields {
  const { id, command, args = [], env = {}, inputs = {}, cwd = '${PLUGIN_DATA}', url = '', headers = {} } = server;

  const fields = Object.entries(inputs).map(([key, input]) => inputField(key, input));
  const fixed: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value.includes('${') || isReservedVariable(name) || Object.hasOwn(inputs, name)) fixed[name] = value;
    else fields.push(inputField(name, { default: value, optional: true }));
  }

  let runtime: RuntimeSpec = { kind: 'mcp-http', url, headers };
  if (command !== undefined) {
    const launcherWords = (parseLauncher(command, args) ?? parseUvRun(command, args, cwd)?.uvRun)?.length ?? 0;
    fields.push(argsField(args.slice(launcherWords)));
    runtime = {
      kind: 'mcp-stdio',
      command,
      args: args.slice(0, launcherWords),
      packaged: false,
      template: { argsSetting: ARGS_SETTING, cwd },
    };
  }
  return {
    id,
    version: pin?.version ?? '0.0.0',
    description: server.description ?? pin?.description ?? '',
    runtime,
    toolPolicy: {
      undeclared: { effects: 'external', defersToServer: true, timeoutMs: CALL_TIMEOUT_MS },
      switchedOn: 'all',
    },
    settings: { version: 1, fields, groups: [], migrations: [], requiredToRun: true },
    environment: { inherit: ['PATH', 'HOME', 'LANG'], fixed },
    permissions: { network: { hosts: [], ...(command !== undefined && { asks: true }) } },
  };
}

function checkServer({ command, url, inputs = {}, env = {} }: ServerDescription, report: Report): void {
  if ((command === undefined) === (url === undefined))
    report.error(['command'], 'A server has either a "command" or a "url".', 'Give one of the two.');
  if (url !== undefined && !/^(https?:\/\/\S|\$\{)/i.test(url))
    report.error(['url'], 'This is not an http or https address.', 'Write it like https://example.com/mcp.');
  for (const [section, names] of Object.entries({ inputs, env })) {
    for (const name of Object.keys(names)) {
      const isTaken = name === ARGS_SETTING || (section === 'inputs' && isReservedVariable(name));
      if (isTaken || !/^[A-Za-z_][\w.-]*$/.test(name))
        report.error([section, name], `${quote(name)} cannot name a variable.`, 'Choose a name such as API_URL.');
    }
  }
}

function inputField(key: string, { description, secret, optional, default: value, field }: Input): SettingField {
  const required = !optional && value === undefined;
  return {
    key,
    variable: key,
    type: secret ? 'secret' : 'string',
    description: description ?? `The variable ${key}.`,
    default: secret ? undefined : value,
    options: [],
    examples: [],
    setup: required,
    required,
    ...field,
  };
}

function argsField(args: string[]): SettingField {
  const description = "The server's arguments. Put quotes around one that holds a space.";
  const value = args.map(shellWord).join(' ') || undefined;
  return { ...inputField(ARGS_SETTING, { description, default: value, optional: true }), variable: undefined };
}
