import type { JsonObject } from './json.js';
import type { Condition, SettingsSpec } from './settings.js';

/** What we answer to a manifest's `engines`, and report to plugins. */
export const HOST_VERSIONS = { mercury: '1.5.5', pluginApi: '1.3.0' } as const;

/** `mercury`, `mosael`, or the name of a format that a program has added. */
export type PluginFormat = string;

/**
 * A manifest of any format, as plain JSON, with defaults filled in and its text in one language.
 * What differs between the formats is a field here, so that no other code asks which format it has.
 */
export interface Plugin {
  format: PluginFormat;
  /** The format's name for people. */
  formatLabel: string;
  /** For a hint: how the author declares a host in this format. `{host}` stands for its name, inside a JSON string. */
  hostDeclaration?: string;
  id: string;
  name: string;
  version: string;
  description: string;
  author?: string;
  license?: string;
  homepage?: string;
  /** Semver ranges and `platform-arch` names. What is absent is not restricted. */
  requires: { mercury?: string; pluginApi?: string; platforms?: string[] };
  runtime: RuntimeSpec;
  /** Present when its command is a launcher, such as `npx`, whose package was installed with it, or when it has Python dependencies. */
  pin?: Pin;
  /** A file of the package that an MCP server's command runs, where the format requires one. */
  serverScript?: string;
  /** Files of the package that must be executable, for every platform that it names. */
  executables: string[];
  /** Path in the package to its SHA-256 in hex. */
  checksums: Record<string, string>;
  tools: ToolDeclaration[];
  toolPolicy: ToolPolicy;
  commands: CommandDeclaration[];
  channel?: { type: 'whatsapp' | 'desktop' };
  settings: SettingsSpec;
  oauth?: DeclaredOAuth;
  permissions: Permissions;
  environment: EnvironmentSpec;
  /** Names an instance from its settings, with `{KEY}` and `{KEY:label}`. */
  instanceNameTemplate?: string;
  /** One sentence for each thing that the manifest asks for and this host does not serve. */
  unserved: string[];
}

/** The folder of a package that holds what its launcher would have downloaded. */
export const PINNED_FOLDER = '.pinned';

/** What runs in place of a launcher, or of the machine's Python. Paths are relative to `PINNED_FOLDER`. */
export interface Pin {
  registry: 'npm' | 'pypi';
  name: string;
  version: string;
  description: string;
  /** The SHA-256 of the lock file, which has every package's exact version and hash. */
  hash: string;
  /** Absent when the interpreter runs the plugin's own code. */
  program?: string;
  /** The working directory, if the command chose one. */
  cwd?: string;
  /** `node` (the host's own), or a path. Absent for a program that runs by itself. */
  interpreter?: string;
  /** Goes first on the server's PATH. */
  binFolder: string;
  /** How many of the command's arguments are the launcher's. */
  launcherWords: number;
  /** The packages that have install scripts. */
  scripts: string[];
}

/**
 * What each kind of runtime reads from a manifest. Paths are relative to the package, with forward slashes.
 * A host with a runtime of its own adds its kind here, by declaration merging.
 */
export interface RuntimeSpecs {
  module: { entry: string };
  script: { entry: string };
  /** `command` is `node` (the host's own), a file of the package if `packaged`, or else a program on PATH. */
  'mcp-stdio': {
    command: string;
    args: string[];
    packaged: boolean;
    /** An absolute path. Default: the package. */
    cwd?: string;
    /**
     * With this, `${KEY}` stands for a setting in the command, its arguments and the fixed variables, as `${PLUGIN_ROOT}`
     * and `${PLUGIN_DATA}` do for those folders. The words of the setting `argsSetting` follow `args`.
     */
    template?: { argsSetting?: string; cwd?: string };
  };
  /** `${KEY}` in the address and in header values stands for the plugin's variable of that name. */
  'mcp-http': { url: string; headers: Record<string, string> };
}

export type RuntimeSpec<Kind extends keyof RuntimeSpecs = keyof RuntimeSpecs> = {
  [Each in Kind]: { kind: Each } & RuntimeSpecs[Each];
}[Kind];

/** Whether the host's Node.js runs the plugin's tools, as a module or as a script. An MCP server may be in any language. */
export function isJavaScript(runtime: RuntimeSpec): boolean {
  return runtime.kind === 'module' || (runtime.kind === 'script' && /\.m?js$/i.test(runtime.entry));
}

/** What a tool does beyond answering. Only `none` runs without approval; a read-only tool always has `none`. */
export type Effects = 'none' | 'paid' | 'external' | 'local-code';

export interface ToolDeclaration {
  name: string;
  label?: string;
  /** Empty when the manifest leaves it to the server. */
  description: string;
  /** Absent when the plugin's code supplies it. */
  inputSchema?: JsonObject;
  readOnly: boolean;
  effects: Effects;
  /** The manifest says nothing of its effects, so the owner may accept its server's read-only hint. */
  defersToServer?: true;
  timeoutMs: number;
  /** The script reports progress line by line, and is told of a cancel through a file. */
  stream: boolean;
  /** Never offered to an owner or an agent. */
  internal: boolean;
  /** As a workflow node. Without `outputs`, the whole result is the one output, named `output`. */
  node?: { label?: string; outputs?: string[] };
}

export interface ToolPolicy {
  /** What applies to a tool that a server lists and the manifest does not. Absent: such a tool is not offered. */
  undeclared?: Pick<ToolDeclaration, 'effects' | 'defersToServer' | 'timeoutMs'>;
  /** The tools that start switched on. */
  switchedOn: 'all' | string[];
}

/** A sign-in that the host carries out to fill some credentials. The plugin uses them, and renews them, by itself. */
export interface DeclaredOAuth {
  /** In both addresses, `${KEY}` stands for a setting that is not secret. */
  authorizeUrl: string;
  tokenUrl: string;
  /** The keys of the settings that hold these. */
  clientIdField: string;
  clientSecretField?: string;
  scope?: string;
  /** With `oob`, the service shows a code, which the owner pastes. */
  redirectUri: string;
  /** From a field of the token response to the key of the secret that gets it. */
  stores: Record<string, string>;
  /** Those of these keys that the plugin does not run without. */
  required: string[];
}

export interface CommandDeclaration {
  name: string;
  description: string;
}

export type ProviderId = 'openai' | 'grok';

export interface ProviderNeed {
  id: ProviderId;
  /** The feature that is off without it. */
  unlocks: string;
  when?: Condition;
  alternative?: string;
}

export type PackageRegistry = 'pypi' | 'npm';

export interface Permissions {
  network: {
    /** Host names, with `*.` for subdomains. */
    hosts: string[];
    /** Present when any public host may be reached, and then says why, for the owner. */
    anyPublic?: string;
    /** The owner is asked about any other public host, when a call first reaches for it. */
    asks?: boolean;
    /** It needs a server on this machine. That allows nothing by itself: the owner is offered the grant. */
    localhost?: true;
  };
  /** The registries that it installs packages from. It is told of the owner's mirrors of these, and may reach them. */
  packageRegistries?: PackageRegistry[];
  /** Names that are delivered as variables, and that the home's `.env` may supply. */
  secrets: string[];
  /** Those of `secrets` that the plugin works without, each with what it turns on. */
  optionalSecrets: Record<string, string>;
  providers: ProviderNeed[];
  desktop: boolean;
  askOwner: boolean;
  useModels: boolean;
  /** Free-form and unknown permissions as written. They are shown, and by themselves grant nothing. */
  labels: string[];
}

/** The variables of a plugin's process, apart from its settings and secrets. */
export interface EnvironmentSpec {
  /** Names that are copied from the host's environment. */
  inherit: string[];
  fixed: Record<string, string>;
  /** The names of the variables that carry these, where the format has one. */
  settingsJson?: string;
  dataDir?: string;
  locale?: string;
}
