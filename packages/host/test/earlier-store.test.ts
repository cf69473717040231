import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import type { HostOptions } from '@plugyard/host';
import { expect, test } from 'vitest';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { MIGRATIONS } from '../src/store/migrations.ts';
import { filesHolding, modulePlugin } from './sample-plugins.ts';

/** A host on a store of the first schema, which `sql` has filled. */
function openFirstStore(sql: string, { home = tempDir(), ...options }: Partial<HostOptions> = {}) {
  const store = new DatabaseSync(join(home, 'plugyard.db'));
  store.exec(`${MIGRATIONS[0]}; ${sql}; PRAGMA user_version = 1; PRAGMA journal_mode = WAL`);
  store.close();
  return openHost({ ...options, home });
}

test('calls and assets of the first schema are kept', async () => {
  const { host, call } = await openFirstStore(`
    INSERT INTO calls (tool, caller, started_at, duration_ms, error, input, output) VALUES
      ('a__b', 'cli', 0, 5, NULL, '{"n":1}', '"done"'),
      ('a__b', 'editor', 0, 9000, '{"code":"APPROVAL_DENIED","message":"Not run."}', '{}', NULL);
    INSERT INTO assets VALUES ('asset_1', 'a.txt', 'text/plain', 1, 'owner', 0)`);
  await call('nothing');

  expect(await host.calls.list()).toMatchObject([
    { id: 3, status: 'failed' },
    { id: 2, caller: 'editor', status: 'denied', waitedMs: 9000 },
    { id: 1, caller: 'cli', status: 'succeeded', durationMs: 5, input: { n: 1 }, output: 'done' },
  ]);
  expect(await host.assets.list()).toMatchObject([{ id: 'asset_1', name: 'a.txt', origin: 'owner' }]);
});

test('runs of the first schema open, are sealed, and go with a purge', async () => {
  const node = {
    id: 'a',
    line: 1,
    tool: 'notes__read',
    label: 'a',
    readOnly: true,
    input: {},
    inputTypes: {},
    needs: [],
  };
  const workflow = { file: 'a.yaml', inputs: { password: null }, nodes: [node] };
  // Long enough for pages of its own, which SQLite does not wipe when it frees them.
  const state = { id: 'a', status: 'succeeded', outputs: { output: 'canary '.repeat(9000) }, durationMs: 1 };
  const sql = `
    INSERT INTO instances (id, plugin, prefix, settings_version) VALUES ('notes', 'notes', 'notes', 1);
    INSERT INTO workflow_runs VALUES
      ('run_1', '2027-01-01T00:00:00Z', 'succeeded', NULL, 'a.yaml', 1, '{"password":"canary"}', '${JSON.stringify(workflow)}');
    INSERT INTO workflow_nodes VALUES ('run_1', 'a', 'succeeded', '${JSON.stringify(state)}')`;
  const first = await openFirstStore(sql);
  await first.host.close();
  expect(filesHolding(first.home, 'canary')).toEqual([]);

  const { host } = await openHost({ home: first.home });
  expect(await host.workflows.get('run_1')).toMatchObject({ workflow, inputs: { password: 'canary' }, nodes: [state] });
  await host.plugins.uninstall('notes', { purge: true });
  expect(await host.workflows.runs()).toEqual([]);
});

test('a refusal of the first schema keeps its grant, and loses the command in its hint', async () => {
  const { host, install } = await openFirstStore(`INSERT INTO refusals VALUES
    ('demo', 'No.', 'Declare it. To allow it, run: plugyard plugins grant demo --host a.test', 0, '{"kind":"host","target":"a.test"}')`);
  await install(modulePlugin());
  const grant = { kind: 'host', target: 'a.test' };
  expect((await host.plugins.info('demo')).refusals).toMatchObject([
    { hint: 'Declare it. A grant would allow it.', grant, remedy: { action: 'grant', instance: 'demo', grant } },
  ]);
});

test.for([
  ['a folder', 'folder', {}, { ok: true }],
  ['a folder, under jailModules', 'folder', { jailModules: true }, { error: { code: 'SANDBOX_UNAVAILABLE' } }],
  ['an archive', 'archive', {}, { error: { code: 'SANDBOX_UNAVAILABLE' } }],
] as const)(
  'with no jail, a module of the first schema runs only if it had a thread: %s',
  async ([, kind, config, result]) => {
    const home = tempDir();
    writeFiles(join(home, 'packages', 'demo-1'), modulePlugin());
    const sql = `
    INSERT INTO packages VALUES ('demo-1', '', '${JSON.stringify({ kind, ref: '/demo', verified: false })}', 0);
    INSERT INTO models VALUES ('demo-1', 'first', '{"runtime":{"kind":"module"}}');
    INSERT INTO plugins VALUES ('demo', 'demo-1', NULL, NULL);
    INSERT INTO instances (id, plugin, prefix, settings_version) VALUES ('demo', 'demo', 'demo', 1);
    INSERT INTO preferences VALUES ('config', '${JSON.stringify(config)}')`;
    const { call } = await openFirstStore(sql, { home, jail: false });
    expect(await call('demo__about')).toMatchObject(result);
  },
);
