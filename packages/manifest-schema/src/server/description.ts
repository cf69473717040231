export const SERVER_MANIFEST = 'plugyard-server.json';

/**
 * An MCP server that has no manifest of its own: a `command`, or a `url`. It is also the content of the manifest that
 * the host writes for one. In `args`, `env`, `url` and `headers`, `${KEY}` stands for one of `inputs`.
 */
export interface ServerDescription {
  id: string;
  description?: string;
  command?: string;
  /** Here and in `env`, `${PLUGIN_ROOT}` stands for the package's folder, and `${PLUGIN_DATA}` for the data folder. */
  args?: string[];
  env?: Record<string, string>;
  /** The server's working folder. Default: its data folder. */
  cwd?: string;
  url?: string;
  headers?: Record<string, string>;
  /** Values that the owner supplies as settings. The server also gets each as a variable. */
  inputs?: Record<string, ServerInput>;
}

export interface ServerInput {
  description?: string;
  secret?: boolean;
  /** The server may start without it. */
  optional?: boolean;
  default?: string;
}
