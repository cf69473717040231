import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { connectClient } from './gateway-support.ts';
import { notes } from './plugins.ts';

const query = { tools: 'search' };

test("in search mode a client finds and calls tools, with the real tool's approval, log and token limits", async () => {
  const daemon = await openDaemon();
  await daemon.install(notes());
  const forms: string[] = [];
  const onForm = ({ message }: any) => (forms.push(message), { action: 'accept', content: {} });
  for (const way of ['1.x over stdio', '2.x over HTTP'] as const) {
    const { client, call } = await connectClient(way, daemon, { query, onForm });
    expect((await client.listTools()).tools).toMatchObject([
      { name: 'search_tools', description: expect.stringContaining('notes (') },
      { name: 'list_tools' },
      { name: 'call_read_tool', annotations: { readOnlyHint: true } },
      { name: 'call_write_tool', annotations: { readOnlyHint: false } },
    ]);
    expect((await call('search_tools', { query: 'save a note' })).content[0].text).toMatch(/^{"name":"notes__write"/);
    const write = { name: 'notes__write', input: { text: 'a' } };
    expect(await call('call_read_tool', write)).toMatchObject({ isError: true });
    expect((await call('call_write_tool', write)).isError).toBeFalsy();
  }
  expect(forms).toEqual(Array(2).fill(expect.stringContaining('notes__write')));
  expect((await daemon.api.calls.list()).map(({ tool }) => tool)).toEqual(['notes__write', 'notes__write']);

  const { token } = await daemon.api.tokens.create('reader', { readOnly: true });
  const reader = await connectClient('2.x over HTTP', daemon, { query, token });
  expect(await reader.names()).not.toContain('call_write_tool');
  await expect(reader.call('call_write_tool', { name: 'notes__write', input: { text: 'b' } })).rejects.toMatchObject({
    code: -32602,
  });
  expect(await reader.call('call_read_tool', { name: 'notes__read' })).toMatchObject({
    structuredContent: { notes: 'aa' },
  });

  const cli = openCli({ PLUGYARD_HOME: daemon.home });
  expect(await cli.json('tools', 'search', 'save', 'a', 'note', '--limit', '1')).toMatchObject([
    { name: 'notes__write' },
  ]);
});
