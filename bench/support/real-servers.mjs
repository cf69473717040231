// 21 of the most downloaded MCP servers on npm, and a home that holds them.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { plugyard } from './setup.mjs';

const KEPT = fileURLToPath(new URL('../.peers/servers', import.meta.url));
const FILES = join(KEPT, 'files');
export const HOME = join(KEPT, 'home');

/** `key` is a variable that it needs to start. `call` is a tool and its input, which change nothing. */
export const SERVERS = [
  { id: 'playwright', spec: '@playwright/mcp@0.0.83', args: ['--headless'], call: ['browser_close'] },
  { id: 'chrome', spec: 'chrome-devtools-mcp@1.11.0', args: ['--no-usage-statistics'], call: ['list_pages'] },
  {
    id: 'files',
    spec: '@modelcontextprotocol/server-filesystem@2026.8.31',
    args: [FILES],
    call: ['list_allowed_directories'],
  },
  { id: 'memory', spec: '@modelcontextprotocol/server-memory@2026.8.31', call: ['read_graph'] },
  {
    id: 'postgres',
    spec: '@modelcontextprotocol/server-postgres@0.6.2',
    args: ['postgresql://127.0.0.1:5432/example'],
    call: ['query', { sql: 'SELECT 1' }],
  },
  { id: 'everything', spec: '@modelcontextprotocol/server-everything@2026.8.31', call: ['get-tiny-image'] },
  { id: 'notion', spec: '@notionhq/notion-mcp-server@2.5.2', key: 'NOTION_TOKEN', call: ['API-get-self'] },
  { id: 'next', spec: 'next-devtools-mcp@0.4.0', call: ['nextjs_docs'] },
  { id: 'mongodb', spec: 'mongodb-mcp-server@3.0.4', call: ['list-connections'] },
  { id: 'firecrawl', spec: 'firecrawl-mcp@3.26.0', key: 'FIRECRAWL_API_KEY', call: ['firecrawl_credit_usage'] },
  { id: 'commander', spec: '@wonderwhy-er/desktop-commander@0.2.52', call: ['list_sessions'] },
  { id: 'eslint', spec: '@eslint/mcp@0.3.13', call: ['lint-files', { filePaths: [join(FILES, 'none.js')] }] },
  { id: 'mastra', spec: '@mastra/mcp-docs-server@1.2.27', call: ['mastraMigration'] },
  {
    id: 'perplexity',
    spec: '@perplexity-ai/mcp-server@1.2.1',
    key: 'PERPLEXITY_API_KEY',
    call: ['perplexity_search', { query: 'tea' }],
  },
  { id: 'shortcut', spec: '@shortcut/mcp@0.25.0', key: 'SHORTCUT_API_TOKEN', call: ['users-get-current'] },
  {
    id: 'brave',
    spec: '@brave/brave-search-mcp-server@2.1.4',
    key: 'BRAVE_API_KEY',
    call: ['brave_web_search', { query: 'tea' }],
  },
  { id: 'jira', spec: '@aashari/mcp-server-atlassian-jira@3.3.0', call: ['jira_get', { path: '/rest/api/3/myself' }] },
  { id: 'ms365', spec: '@softeria/ms-365-mcp-server@0.155.0', call: ['list-accounts'] },
  { id: 'kubernetes', spec: 'mcp-server-kubernetes@4.1.7', call: ['ping'] },
  { id: 'git', spec: '@cyanheads/git-mcp-server@2.15.3', call: ['git_log'] },
  { id: 'pinecone', spec: '@pinecone-database/mcp@0.3.0', key: 'PINECONE_API_KEY', call: ['list-indexes'] },
].map(({ key, args = [], ...server }) => ({ ...server, args, env: key ? { [key]: 'made-up-0123456789' } : {} }));

/** Adds those that the home lacks. Each starts once, in the jail and with no host granted. */
export async function installServers() {
  mkdirSync(FILES, { recursive: true });
  const installed = JSON.parse(await plugyard(HOME, 'plugins', 'list', '--json')).map(({ id }) => id);
  for (const { id, spec, args, env } of SERVERS.filter(({ id }) => !installed.includes(id))) {
    console.error(`Adding ${spec}`);
    const flags = Object.entries(env).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
    if (args.includes(FILES)) flags.push('--write', FILES);
    await plugyard(HOME, 'add', id, '--yes', '--no-offers', ...flags, '--', 'npx', '-y', spec, ...args);
  }
}

/** How Node starts each server from the very tree that Plugyard has pinned, by its id. */
export async function pinnedCommands() {
  const commands = {};
  for (const { id, args, env } of SERVERS) {
    const { folders } = JSON.parse(await plugyard(HOME, 'plugins', 'info', id, '--json'));
    const tree = join(folders.package, '.pinned');
    const { program } = JSON.parse(readFileSync(join(tree, 'pin.json'), 'utf8'));
    commands[id] = { args: [join(tree, program), ...args], env };
  }
  return commands;
}
