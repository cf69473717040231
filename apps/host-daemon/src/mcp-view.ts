/** What an MCP client is to see. */
export interface McpView {
  /** Default: every plugin. */
  plugins?: string[];
  tools?: 'all' | 'search';
  maxNameLength?: number;
}

/** As the query of `/mcp`. The options of `plugyard mcp` have the same names. */
export function viewParameters({ plugins = [], maxNameLength, tools }: McpView): URLSearchParams {
  const parameters = new URLSearchParams(plugins.map((id): [string, string] => ['plugin', id]));
  if (maxNameLength) parameters.set('max-name-length', String(maxNameLength));
  if (tools) parameters.set('tools', tools);
  return parameters;
}
