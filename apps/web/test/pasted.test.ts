import { expect, test } from 'vitest';
import { describeServer, readPasted, suggestId } from '../src/views/add/pasted.ts';

test.each([
  ['npx -y @modelcontextprotocol/server-filesystem ~/work', 'filesystem'],
  ['$ npx -y \\\r\n  @playwright/mcp@latest', 'playwright'],
  ['KEY=1 uvx mcp-server-fetch==1.2', 'fetch'],
  ['cmd /c npx -y @brave/brave-search-mcp-server', 'brave-search'],
  ['node "/home/ann/My Notes/build/index.js"', 'my-notes'],
  ['npx mcp-remote https://mcp.linear.app/sse', 'linear'],
  [' https://mcp.linear.app/mcp\n', 'linear'],
  ['http://127.0.0.1:8080/mcp', ''],
])('%j is named %j', (text, id) => {
  expect(suggestId(readPasted(text))).toBe(id);
});

test.each(['\uFEFF{ "mcpServers": {} }', '// Mine\n{}', '# Codex\n[mcp_servers.a]', '"a": { "command": "b" },'])(
  '%j is a config',
  (text) => expect(readPasted(text).kind).toBe('config'),
);

test('variables are read as a shell or a .env file has them', () => {
  const lines = 'export A="b c"\r\n\r\n B = x=y \nKEY';
  expect(describeServer({ kind: 'command', command: 'run', args: [] }, { id: 'a', lines, cwd: '' }).env).toEqual({
    A: 'b c',
    B: 'x=y',
    KEY: '${KEY}',
  });
});
