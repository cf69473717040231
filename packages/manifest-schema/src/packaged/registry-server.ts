import { isJsonObject, type Json, type JsonObject } from '@plugyard/core';
import type { PluginFields, ReadContext } from '../format.js';
import { checkSchema } from '../schema-issues.js';
import type { ServerDescription } from '../server/description.js';
import { serverFields } from '../server/read.js';
import { validateRegistryServer } from '../validators.js';
import { aboutOf, isVersion, toPluginId } from './common.js';
import { type RegistryInput, RegistryInputs } from './registry-inputs.js';

interface Package {
  registryType: string;
  identifier: string;
  version?: string;
  fileSha256?: string;
  transport?: { type?: string };
  runtimeArguments?: RegistryInput[];
  packageArguments?: RegistryInput[];
  environmentVariables?: RegistryInput[];
}

interface Remote {
  url: string;
  headers?: RegistryInput[];
  variables?: Record<string, RegistryInput>;
}

interface RegistryServer {
  name: string;
  title?: string;
  description?: string;
  version?: string;
  websiteUrl?: string;
  packages?: Package[];
  remotes?: Remote[];
}

type Start = Omit<ServerDescription, 'id'>;

/** Publishers often list a server's own options as the launcher's, so only these go to the launcher. */
const LAUNCHER_OPTIONS = /^(-p|--package|--from|--with|--python)$/;

export function isRegistryServer(json: JsonObject): boolean {
  return typeof json.name === 'string' && json.name.includes('/') && !('id' in json || 'server' in json);
}

/** A server.json of the MCP Registry. Of its ways to run, the first is taken of: npm, PyPI, an address. */
export function readRegistryServer(written: JsonObject, { report, pin }: ReadContext): PluginFields | undefined {
  const json = withCamelCase(written) as JsonObject;
  checkSchema(json, validateRegistryServer, report);
  if (report.failed) return undefined;
  const server = json as unknown as RegistryServer;
  const { name, title, websiteUrl: homepage, packages = [], remotes = [] } = server;
  const local = launchedPackage(packages);
  if (!local && remotes.length === 0) {
    const kinds = packages.map(({ registryType, transport }) => `${registryType} over ${transport?.type ?? 'stdio'}`);
    report.error(
      ['packages'],
      `It cannot run in the jail, since it is published only as ${[...new Set(kinds)].join(', ') || 'source code'}.`,
      'Run it yourself with an HTTP port, and add that address.',
    );
    return undefined;
  }
  const inputs = new RegistryInputs();
  const start = local ? startOf(local, inputs) : addressOf(remotes, inputs);
  return {
    ...serverFields({ id: idOfRegistryName(name), ...start, inputs: inputs.settings }, pin),
    ...aboutOf({ ...server, homepage }, pin),
    name: title ?? name,
    unserved: local
      ? remotes.slice(0, 1).map(({ url }) => `It is also hosted at ${url}, which you can add instead.`)
      : [],
  };
}

/** The MCP Bundle to install in place of a server.json that offers nothing else that runs here. */
export function bundleOf(written: JsonObject): { url: string; sha256: string } | undefined {
  const json = withCamelCase(written);
  if (!validateRegistryServer(json)) return undefined;
  const { packages = [], remotes = [] } = json as unknown as RegistryServer;
  if (launchedPackage(packages) || remotes.length > 0) return undefined;
  const bundle = packages.find(({ registryType }) => registryType === 'mcpb');
  return bundle?.fileSha256 ? { url: bundle.identifier, sha256: bundle.fileSha256 } : undefined;
}

/** `io.github.ann/maps` is `maps`, and `com.acme/mcp` is `acme`. */
export function idOfRegistryName(name: string): string {
  const distinctive = name.split(/[/.](?=.*\/)|\//).filter((part) => !/^(mcp|server|mcp[-_]server)$/i.test(part));
  return toPluginId(distinctive.at(-1) ?? name).toLowerCase();
}

function launchedPackage(packages: Package[]): Package | undefined {
  const onStdio = packages.filter(({ transport }) => (transport?.type ?? 'stdio') === 'stdio');
  return ['npm', 'pypi'].flatMap((type) => onStdio.filter(({ registryType }) => registryType === type))[0];
}

function startOf(found: Package, inputs: RegistryInputs): Start {
  const { registryType, identifier, version, runtimeArguments = [], packageArguments = [] } = found;
  const isLauncherOption = ({ name = '', value }: RegistryInput): boolean =>
    LAUNCHER_OPTIONS.test(name) && value !== undefined;
  const options = runtimeArguments.filter(isLauncherOption).flatMap(({ name = '', value = '' }) => [name, value]);
  const others = runtimeArguments.filter(
    (it) => !isLauncherOption(it) && !/^(-y|--yes|-q|--quiet)$/.test(it.name ?? it.value ?? ''),
  );
  const namesPackage = options.some((word) => /^(-p|--package|--from)$/.test(word));
  const program = others.find(({ type }) => type !== 'named')?.value ?? identifier;
  const spec = isVersion(version) ? `${identifier}${registryType === 'npm' ? '@' : '=='}${version}` : identifier;
  const own = [...others.filter(({ type }) => type === 'named'), ...packageArguments];
  return {
    command: registryType === 'npm' ? 'npx' : 'uvx',
    args: [...options, namesPackage ? program : spec, ...own.flatMap((input) => inputs.wordsOf(input))],
    env: inputs.byName(found.environmentVariables),
  };
}

/** Several addresses become one setting, so that each can be an instance. */
function addressOf(remotes: Remote[], inputs: RegistryInputs): Start {
  const plain = remotes.filter(({ url }) => !url.includes('{'));
  const choices = [...new Set(plain.map(({ url }) => url))];
  const [first] = remotes;
  const used = choices.length > 1 ? plain : remotes.slice(0, 1);
  const url =
    choices.length > 1
      ? inputs.valueOf({ name: 'address', description: 'Which of its servers to use.', choices, default: choices[0] })
      : inputs.fill(first?.url ?? '', first?.variables);
  return { url, headers: inputs.byName(used.flatMap(({ headers = [] }) => headers)) };
}

/** Files from before September 2025 have `registry_type` and `is_secret`. */
function withCamelCase(value: Json, areNames = false): Json {
  if (Array.isArray(value)) return value.map((item) => withCamelCase(item));
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).map(([key, member]) => [
    areNames ? key : key.replace(/(?<=.)_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
    withCamelCase(member, !areNames && key === 'variables'),
  ]);
  return Object.fromEntries(members) as JsonObject;
}
