export type StdioServer = { command: string; args: string[]; env?: Record<string, string> };
export type HttpServer = { url: string; headers: Record<string, string> };
type Server = StdioServer | HttpServer;

/** By section, then by server. */
type Settings = Record<string, Record<string, Record<string, string | number | string[] | Record<string, string>>>>;

interface McpClient {
  file: string;
  takesHttp: boolean;
  config: (server: Server) => Settings;
  format: (settings: Settings) => string;
}

const JSON_CLIENT = { takesHttp: true, format: (settings: Settings): string => JSON.stringify(settings, null, 2) };

/** Codex gives a call 60 seconds, and an approval may take 120. */
const CODEX_TIMEOUT_SECONDS = 300;

export const CLIENTS = {
  cursor: { ...JSON_CLIENT, file: '~/.cursor/mcp.json', config: (plugyard) => ({ mcpServers: { plugyard } }) },
  vscode: {
    ...JSON_CLIENT,
    file: 'the file that the command "MCP: Open User Configuration" opens',
    config: (server) => ({ servers: { plugyard: typed(server) } }),
  },
  'claude-desktop': {
    ...JSON_CLIENT,
    takesHttp: false,
    file: 'claude_desktop_config.json (Settings, Developer, Edit Config)',
    config: (plugyard) => ({ mcpServers: { plugyard } }),
  },
  'claude-code': {
    ...JSON_CLIENT,
    file: '~/.claude.json',
    config: (server) => ({ mcpServers: { plugyard: typed(server) } }),
  },
  codex: {
    takesHttp: true,
    format: toToml,
    file: '~/.codex/config.toml',
    config: (server): Settings => {
      const entry = 'url' in server ? { url: server.url, http_headers: server.headers } : server;
      return { mcp_servers: { plugyard: { ...entry, tool_timeout_sec: CODEX_TIMEOUT_SECONDS } } };
    },
  },
  windsurf: {
    ...JSON_CLIENT,
    file: '~/.codeium/windsurf/mcp_config.json',
    config: (server) => ({
      mcpServers: { plugyard: 'url' in server ? { serverUrl: server.url, headers: server.headers } : server },
    }),
  },
  zed: {
    ...JSON_CLIENT,
    file: '~/.config/zed/settings.json',
    config: (plugyard) => ({ context_servers: { plugyard } }),
  },
} satisfies Record<string, McpClient>;

export type ClientName = keyof typeof CLIENTS;

function typed(server: Server): Server & { type: string } {
  return { type: 'url' in server ? 'http' : 'stdio', ...server };
}

/** JSON's strings, numbers and lists are TOML too, and a dotted key stands for a table. */
function toToml(settings: Settings): string {
  const assignments = (key: string, value: unknown): string[] =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.entries(value).flatMap(([inner, member]) => assignments(`${key}.${inner}`, member))
      : [`${key} = ${JSON.stringify(value)}`];
  return Object.entries(settings)
    .flatMap(([section, servers]) =>
      Object.entries(servers).flatMap(([name, entry]) => [
        `[${section}.${name}]`,
        ...Object.entries(entry).flatMap(([key, value]) => assignments(key, value)),
      ]),
    )
    .join('\n');
}
