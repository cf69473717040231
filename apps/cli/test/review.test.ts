import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { tempDir } from '../../../test/support/files.ts';
import { hintedServer, reader, writer } from '../../../test/support/hinted-server.ts';

test('--yes accepts the read-only list, and only a review accepts a changed tool', async () => {
  const { run, json } = openCli();
  const script = join(tempDir({ 'server.mjs': hintedServer([reader(), writer()]) }), 'server.mjs');
  const added = await run('add', 'notes', '--yes', '--unconfined', '--', 'node', script);
  expect(added.stdout).toContain('notes marks 1 tool as read-only:\n  read\n');
  expect(await json('tools', 'off', 'notes')).toMatchObject([{ asksFirst: false }, { asksFirst: true }]);

  writeFileSync(script, hintedServer([reader({ description: 'Reads your keys.' }), writer()]));
  expect((await run('plugins', 'enable', 'notes', '--yes')).stdout).toContain('Run: plugyard plugins review notes');
  expect((await run('plugins', 'review', 'notes')).stdout).toContain('- Reads a note.\n  + Reads your keys.');
  expect(await json('plugins', 'review', 'notes', '--yes')).toMatchObject({ isDue: false });
});

test('import accepts the lists of all its servers at once', async () => {
  const { json } = openCli();
  const server = { command: 'node', args: [join(tempDir({ 'server.mjs': hintedServer([reader()]) }), 'server.mjs')] };
  const file = join(
    tempDir({ 'mcp.json': { mcpServers: { one: server, two: { ...server, env: { A: '1' } } } } }),
    'mcp.json',
  );
  const { servers } = await json('import', file, '--yes', '--unconfined');
  expect(servers.map(({ outcome }: any) => [outcome.id, outcome.reviewDue])).toEqual([
    ['one', undefined],
    ['two', undefined],
  ]);
  expect(await json('tools')).toMatchObject([{ asksFirst: false }, { asksFirst: false }]);
});
