import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { deferred, success } from '@plugyard/core';
import { createHost } from '@plugyard/host';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';
import { openHost, OWNER, TEST_ENV } from '../../../test/support/host.ts';
import { scriptPlugin } from './sample-plugins.ts';

/** A made-up format, `{ "answers": { TOOL: TEXT } }`, whose plugins run on a made-up runtime. */
const format = {
  name: 'lookup',
  label: 'Lookup',
  files: ['lookup.json'],
  archive: 'zip',
  read: ({ answers }) => ({
    id: 'faq',
    version: '1.0.0',
    runtime: { kind: 'lookup', answers },
    toolPolicy: { undeclared: { effects: 'external', timeoutMs: 1000 }, switchedOn: 'all' },
  }),
};

function lookupRuntime(events: string[]) {
  return {
    traits: ({ answers }) => ({ description: `a table of ${Object.keys(answers).length} answers`, resident: true }),
    load: () => ({
      async start({ plugin }) {
        const ended = deferred();
        events.push('start');
        return {
          listTools: async () => Object.keys(plugin.runtime.answers).map((name) => ({ name })),
          call: async ({ tool }) => ({ result: success(plugin.runtime.answers[tool]) }),
          stop: async () => ended.resolve({ kind: 'stopped' }),
          ended: ended.promise,
        };
      },
    }),
  };
}

test("an embedder's own runtime gets installs, approvals, the log and the lifecycle that its traits ask for", async () => {
  const events: string[] = [];
  const { host, home, install, call } = await openHost({
    formats: [format],
    runtimes: { lookup: lookupRuntime(events) },
  });
  expect(await install({ 'lookup.json': { answers: { hours: 'Nine to five.' } } })).toMatchObject({
    status: 'running',
  });
  expect((await host.plugins.info('faq')).runs).toBe('a table of 1 answers');
  expect(await call('faq__hours')).toEqual({ ok: true, text: 'Nine to five.' });
  expect(await host.tools.call('faq__hours')).toMatchObject({ error: { code: 'APPROVAL_DENIED' } });
  expect(await host.calls.list()).toMatchObject([{ status: 'denied' }, { status: 'succeeded' }]);
  await expect(host.plugins.setRemote('faq', true)).rejects.toMatchObject({ code: 'NOT_ALLOWED' });
  expect(events).toEqual(['start']);

  const plain = await openHost({ home });
  expect(await plain.host.plugins.list()).toMatchObject([{ id: 'faq', kind: 'lookup' }]);
  expect(await plain.call('faq__hours')).toMatchObject({ error: { code: 'INCOMPATIBLE' } });
});

test('a callback that throws is reported, and fails neither the call nor the process', async () => {
  await using host = await createHost({ home: join(tempDir(), 'home'), env: TEST_ENV });
  const reported: string[] = [];
  host.subscribe((event) => event.type === 'error' && reported.push(event.error.message));
  const body = `console.log(JSON.stringify({ event: 'progress', progress: 0.5 })); return { ok: true, output: {} };`;
  await host.plugins.install(tempDir(scriptPlugin(body, { tool: { stream: true } })));
  const onProgress = () => {
    throw new Error('My bug.');
  };
  expect(await host.tools.call('demo__run', {}, { ...OWNER, onProgress })).toMatchObject({ ok: true });
  expect(reported).toEqual(['My bug.']);
});

test('the schema deletes the rows of a purged instance from every table that names one', async () => {
  const { host, home } = await openHost();
  await host.close();
  const store = new DatabaseSync(join(home, 'plugyard.db'));
  const tables = store
    .prepare(`
    SELECT t.name, EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "table" = 'instances' AND on_delete = 'CASCADE')
      OR EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'instances' AND instr(sql, 'FROM ' || t.name || ' ')) AS isPurged
    FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'instance'`)
    .all();
  store.close();
  expect(tables.length).toBeGreaterThan(8);
  expect(tables.filter(({ isPurged }) => !isPurged)).toEqual([]);
});
