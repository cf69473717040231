import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/support/files.ts';
import { openHost } from '../../../test/support/host.ts';
import { filesHolding, scriptPlugin } from './sample-plugins.ts';

const [USER, PASSWORD, PIN] = ['alice.smith', 'hunter2-hunter2', 'p1n#9'];

/** `demo` reads a note that holds its user name. `copier` has no secrets, and prints and keeps the text that it gets. */
async function withNotes() {
  const opened = await openHost();
  const { host, home, install } = opened;
  const read = `
    fs.writeFileSync(out + '/f', '');
    const artifact = { path: 'f', filename: env.USER + '.txt' };
    return { ok: true, output: { text: 'Write to ' + env.USER + ' today', artifact } };`;
  await install(
    scriptPlugin(read, { instance: { credentials: [{ key: 'USER' }, { key: 'PASSWORD' }, { key: 'PIN' }] } }),
  );
  const write = `
    console.error(input.text);
    if (fs.existsSync(data + '/fail')) return { ok: false, error: 'Not ' + input.text };
    fs.writeFileSync(data + '/copy', Buffer.from(input.text).reverse());
    return { ok: true, output: { size: input.text.length } };`;
  await install(scriptPlugin(write, { id: 'copier' }));
  for (const [name, value] of Object.entries({ USER, PASSWORD, PIN })) await host.secrets.set('demo', name, value);
  return { ...opened, copy: () => readFileSync(join(home, 'data/copier/copy')).reverse().toString() };
}

const source = (workflow: object) => ({ file: 'a.json', text: JSON.stringify(workflow) });
const COPY = source({
  nodes: {
    read: { tool: 'demo__run' },
    write: { tool: 'copier__run', input: { text: '{{read.output.text}}, {{read.output.asset_name}}' } },
  },
});
const TRUE_COPY = `Write to ${USER} today, ${USER}.txt`;
const LOG_IN = source({
  inputs: { password: null, pin: PIN },
  nodes: { write: { tool: 'copier__run', input: { text: '{{inputs.password}} {{inputs.pin}}', again: PASSWORD } } },
});

test('nodes get true data, which no caller, log or file shows', async () => {
  const { host, home, copy } = await withNotes();
  const shown: unknown[] = [];
  host.subscribe((event) => shown.push(event));
  const run = await host.workflows.run(COPY, { onEvent: (event) => shown.push(event) });
  expect([run.status, copy()]).toEqual(['succeeded', TRUE_COPY]);
  const masked = { outputs: { output: { text: 'Write to [secret] today' } }, masked: { settings: ['USER'] } };
  expect([run.nodes[0], (await host.workflows.get(run.id)).nodes[0]]).toMatchObject([masked, masked]);
  expect(JSON.stringify([run, shown, await host.calls.list(), await host.plugins.logs('copier')])).not.toContain(USER);
  await host.close();
  expect(filesHolding(home, USER)).toEqual([]);
});

test('so do the nodes of a resumed run, in another host', async () => {
  const { host, home, copy } = await withNotes();
  writeFiles(home, { 'data/copier/fail': '' });
  const failed = await host.workflows.run(COPY);
  expect(failed.nodes[1]).toMatchObject({ error: { message: 'Not Write to [secret] today, [secret].txt' } });
  await host.secrets.set('demo', 'USER', 'someone.else');
  await host.close();
  rmSync(join(home, 'data/copier/fail'));
  const reopened = (await openHost({ home })).host;
  const resumed = await reopened.workflows.resume(failed.id);
  expect(copy()).toBe(TRUE_COPY);
  expect(JSON.stringify([resumed, await reopened.calls.list()])).not.toContain(USER);
});

test('a saved password that is given as an input is never shown or stored plain, even once it has changed', async () => {
  const { host, home, copy } = await withNotes();
  const run = await host.workflows.run(LOG_IN, { inputs: { password: PASSWORD } });
  expect(copy()).toBe(`${PASSWORD} ${PIN}`);
  await host.secrets.set('demo', 'PASSWORD', 'a-new-password');
  const stored = await host.workflows.get(run.id);
  expect(stored.inputs).toEqual({ password: '[secret]', pin: '[secret]' });
  expect(JSON.stringify([run, stored])).not.toMatch(/hunter2|p1n/);
  await host.close();
  expect([...filesHolding(home, PASSWORD), ...filesHolding(home, PIN)]).toEqual([]);
});

test('a stored run shows a credential that the owner has unmasked since', async () => {
  const { host } = await withNotes();
  const { id } = await host.workflows.run(COPY);
  await host.secrets.setMasked('demo', 'USER', false);
  expect(JSON.stringify(await host.workflows.get(id))).toContain(`Write to ${USER} today`);
});

test('a purge takes the runs that call the plugin or hold its secrets, and an uninstall takes none', async () => {
  const { host } = await withNotes();
  await host.workflows.run(COPY);
  await host.workflows.run(LOG_IN, { inputs: { password: PASSWORD } });
  const other = await host.workflows.run(source({ nodes: { a: { tool: 'copier__run', input: { text: 'x' } } } }));
  await host.plugins.uninstall('demo');
  expect(await host.workflows.runs()).toHaveLength(3);
  await host.plugins.uninstall('demo', { purge: true });
  expect(await host.workflows.runs()).toMatchObject([{ id: other.id }]);
  await host.plugins.uninstall('copier', { purge: true });
  expect(await host.workflows.runs()).toEqual([]);
});

test('under another key a run is still listed, and says why it cannot be opened', async () => {
  const { host, home } = await withNotes();
  const { id } = await host.workflows.run(COPY);
  for (const name of ['USER', 'PASSWORD', 'PIN']) await host.secrets.remove('demo', name);
  await host.close();
  const keyFile = join(home, 'secrets.key');
  const key = readFileSync(keyFile);
  rmSync(keyFile);
  const { workflows } = (await openHost({ home })).host;
  expect(await workflows.runs()).toMatchObject([{ id }]);
  await expect(workflows.get(id)).rejects.toThrow(`The run ${id} was sealed with another key.`);
  writeFileSync(keyFile, key);
  expect(await (await openHost({ home })).host.workflows.get(id)).toMatchObject({ status: 'succeeded' });
});
