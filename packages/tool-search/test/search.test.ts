import { type Caller, success, type Tool, type Tools } from '@plugyard/core';
import { ToolIndex, withToolSearch } from '@plugyard/tool-search';
import { expect, test } from 'vitest';

function tool(name: string, description: string, readOnly = false): Tool {
  const [instance = '', localName = ''] = name.split('__');
  return { name, instance, localName, description, inputSchema: { type: 'object' }, readOnly, effects: 'none' };
}

const TOOLS = [
  tool('files__make_directory', 'Makes a directory.'),
  tool('files__read', 'Reads a file. It cannot read a directory.', true),
  tool('forge__listPullRequests', 'From GitHub.', true),
  tool('video__cut', '剪辑视频片段'),
  tool('menu__order', 'Orders a café crème.'),
];

test.each([
  ['create a new folder', 'files__make_directory'],
  ['reading files', 'files__read'],
  ['direktory make', 'files__make_directory'],
  ['pull request', 'forge__listPullRequests'],
  ['github', 'forge__listPullRequests'],
  ['帮我剪辑', 'video__cut'],
  ['CAFE', 'menu__order'],
  ['files__read', 'files__read'],
  ['the (*', undefined],
  ['', undefined],
])('%j finds %s first', (text, name) => {
  expect(new ToolIndex().search(TOOLS, text)[0]?.name).toBe(name);
});

test('an index follows the list that it is given', () => {
  const index = new ToolIndex();
  expect(index.search(TOOLS, 'directory')).toHaveLength(2);
  const changed = [tool('files__read', 'Sings.')];
  expect(index.search(changed, 'directory')).toEqual([]);
  expect(index.search(changed, 'sing')).toEqual(changed);
});

function open(all: Tool[]) {
  const calls: unknown[][] = [];
  const inner: Tools = {
    list: async (caller) =>
      all.filter((one) => (one.readOnly || !caller?.readOnly) && (caller?.instances?.includes(one.instance) ?? true)),
    call: async (...call) => success(calls.push(call)),
  };
  const tools = withToolSearch(inner);
  const read = async (...call: Parameters<Tools['call']>) => {
    const result = await tools.call(...call);
    return result.ok ? result.text : `${result.error.code} ${result.error.hint}`;
  };
  return { tools, calls, read };
}

test('the definitions name the plugins, and stay under 6 kB with thousands', async () => {
  expect((await open(TOOLS).tools.list())[0]?.description).toContain('files (2), forge (1), video (1), menu (1).');
  const { tools, read } = open(Array.from({ length: 3000 }, (_, n) => tool(`plugin-${n}__run`, 'Runs.')));
  expect(Buffer.byteLength(JSON.stringify(await tools.list()))).toBeLessThan(6000);
  expect(await read('list_tools', {})).toContain('2800 more follow at offset 200.');
  expect(await read('list_tools', { offset: 2999 })).toBe('plugin-2999 (1)');
});

test("search, list and call keep to the caller's tools", async () => {
  const { tools, calls, read } = open(TOOLS);
  const caller: Caller = { role: 'agent', readOnly: true, instances: ['files'] };
  const offered = await tools.list(caller);
  expect(offered.map(({ name }) => name)).toEqual(['search_tools', 'list_tools', 'call_read_tool']);
  expect(JSON.stringify(offered)).not.toContain('forge');
  expect(JSON.parse(await read('search_tools', { query: 'directory github' }, caller))).toMatchObject({
    name: 'files__read',
    callWith: 'call_read_tool',
    inputSchema: { type: 'object' },
  });
  expect(await read('list_tools', { plugin: 'files' }, caller)).toBe('files__read [call_read_tool]: Reads a file');
  expect(await read('list_tools', { plugin: 'file' }, caller)).toBe('NOT_FOUND Did you mean "files"?');
  for (const name of ['files__make_directory', 'forge__listPullRequests'])
    expect(await read('call_write_tool', { name }, caller)).toContain('NOT_FOUND');
  expect(calls).toEqual([]);
});

test('the reading call never runs a tool that writes, and misplaced arguments run nothing', async () => {
  const { calls, read } = open(TOOLS);
  const name = 'files__make_directory';
  expect(await read('call_read_tool', { name })).toBe('NOT_ALLOWED Call it with call_write_tool.');
  for (const args of [{}, { name, path: 'a' }, { name, input: '{' }, { name, input: [] }])
    expect(await read('call_write_tool', args)).toContain('INPUT_INVALID');
  await read('call_write_tool', { name, input: '{"path":"a"}' }, { role: 'agent', id: 'me' });
  await read('call_read_tool', { name: 'files__read' }, { role: 'agent', id: 'me' });
  expect(calls).toEqual([
    [name, { path: 'a' }, { role: 'agent', id: 'me' }],
    ['files__read', {}, { role: 'agent', id: 'me', readOnly: true }],
  ]);
});
