import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { MIGRATIONS } from '../src/store/migrations.ts';

/** A host on a store of the first schema, which `sql` has filled. */
function openFirstStore(sql: string) {
  const home = tempDir();
  const store = new DatabaseSync(join(home, 'plugyard.db'));
  store.exec(`${MIGRATIONS[0]}; ${sql}; PRAGMA user_version = 1; PRAGMA journal_mode = WAL`);
  store.close();
  return openHost({ home });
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
