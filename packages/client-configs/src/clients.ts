import type { JsonObject } from '@plugyard/core';

export type LocalServer = { command: string; args: string[]; env?: Record<string, string>; cwd?: string };
export type RemoteServer = { url: string; headers: Record<string, string> };
export type Server = LocalServer | RemoteServer;

/** A program that uses MCP servers, and how it keeps them. */
export interface Client {
  label: string;
  /**
   * Its settings files, the user's first. `~` is the home folder, `APP` the system's folder for applications' settings,
   * and `.` the project.
   */
  files: readonly [string, ...string[]];
  /** The member of those files that maps names to servers. */
  key: string;
  /** A server as the client wants it written. */
  write: (server: Server) => JsonObject;
  /** Its file cannot name a remote server. */
  isLocalOnly?: boolean;
}

/** For clients that give a call a minute or less: an approval in a form may take two. */
const TIMEOUT_SECONDS = 300;

const asItIs = (server: Server): JsonObject => server;
const withType = (server: Server): JsonObject => ({ type: 'url' in server ? 'http' : 'stdio', ...server });
const withUrlAs = (key: string, server: Server): JsonObject =>
  'url' in server ? { [key]: server.url, headers: server.headers } : server;

export const CLIENTS = {
  'claude-code': { label: 'Claude Code', files: ['~/.claude.json', './.mcp.json'], key: 'mcpServers', write: withType },
  'claude-desktop': {
    label: 'Claude Desktop',
    files: ['APP/Claude/claude_desktop_config.json'],
    key: 'mcpServers',
    write: asItIs,
    isLocalOnly: true,
  },
  cline: {
    label: 'Cline',
    files: [
      'APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
      '~/.cline/data/settings/cline_mcp_settings.json',
    ],
    key: 'mcpServers',
    write: (server) => ({ ...('url' in server && { type: 'streamableHttp' }), ...server, timeout: TIMEOUT_SECONDS }),
  },
  codex: {
    label: 'Codex',
    files: ['~/.codex/config.toml', './.codex/config.toml'],
    key: 'mcp_servers',
    write: (server) => ({
      ...('url' in server ? { url: server.url, http_headers: server.headers } : server),
      tool_timeout_sec: TIMEOUT_SECONDS,
    }),
  },
  cursor: { label: 'Cursor', files: ['~/.cursor/mcp.json', './.cursor/mcp.json'], key: 'mcpServers', write: asItIs },
  gemini: {
    label: 'Gemini CLI',
    files: ['~/.gemini/settings.json', './.gemini/settings.json'],
    key: 'mcpServers',
    write: (server) => withUrlAs('httpUrl', server),
  },
  opencode: {
    label: 'opencode',
    files: [
      '~/.config/opencode/opencode.json',
      '~/.config/opencode/opencode.jsonc',
      './opencode.json',
      './opencode.jsonc',
    ],
    key: 'mcp',
    write: (server) => ({
      ...('url' in server
        ? { type: 'remote', ...server, oauth: false }
        : { type: 'local', command: [server.command, ...server.args], ...(server.env && { environment: server.env }) }),
      timeout: TIMEOUT_SECONDS * 1000,
    }),
  },
  vscode: {
    label: 'VS Code',
    files: ['APP/Code/User/mcp.json', './.vscode/mcp.json'],
    key: 'servers',
    write: withType,
  },
  windsurf: {
    label: 'Devin Desktop (Windsurf)',
    files: [
      '~/.config/devin/mcp_config.json',
      'APP/devin/mcp_config.json',
      '~/.codeium/windsurf/mcp_config.json',
      './.devin/mcp_config.json',
    ],
    key: 'mcpServers',
    write: asItIs,
  },
  zed: {
    label: 'Zed',
    files: ['~/.config/zed/settings.json', 'APP/Zed/settings.json', './.zed/settings.json'],
    key: 'context_servers',
    write: (server) => ({ ...server, timeout: TIMEOUT_SECONDS }),
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

export function clientOf(name: ClientName): Client {
  return CLIENTS[name];
}
