import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { readOpenApi } from './openapi.ts';
import { notes, SHOUT } from './plugins.ts';

test('the OpenAPI document describes what operations really take and give', async () => {
  const { url, token, post } = await openDaemon();
  const { schemaNames, compile, errorsOf } = await readOpenApi({ url, token });
  for (const id of schemaNames) expect(compile(id), id).toBeDefined();

  const dir = tempDir(notes());
  const steps: [string, object][] = [
    ['plugins.preview', { source: dir }],
    ['plugins.install', { source: dir }],
    ['plugins.preview', { source: dir }],
    ['plugins.list', {}],
    ['plugins.info', { id: 'notes' }],
    ['plugins.scan', {}],
    ['settings.begin', { id: 'notes', kind: 'menu' }],
    ['settings.begin', { id: 'notes', kind: 'setup' }],
    ['tools.list', {}],
    ['tools.call', { name: 'notes__read' }],
    ['tools.call', { name: 'notes__nothing' }],
    ['calls.list', {}],
    ['plugins.logs', { id: 'notes' }],
    ['assets.add', { path: join(dir, 'index.mjs') }],
    ['workflows.run', { file: 'a.yaml', text: 'nodes: { a: { tool: notes__read } }' }],
    ['workflows.runs', {}],
    ['tokens.create', { name: 'editor' }],
    ['host.doctor', {}],
  ];
  for (const [name, params] of steps) {
    const result = await (await post(name.replace('.', '/'), params)).json();
    for (const [part, value] of Object.entries({ params, result })) {
      expect(errorsOf(`${name}.${part}`, value), `${name}.${part}`).toEqual([]);
    }
  }
});

test('a bad request is told what is wrong, without its values being repeated', async () => {
  const { url, token, post } = await openDaemon();
  const send = async (body: string, type = 'application/json') => {
    const response = await fetch(`${url}/api/plugins/info`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': type },
      body,
    });
    return [response.status, ((await response.json()) as { error: { code: string } }).error.code];
  };
  expect(await send('{"id":')).toEqual([400, 'INPUT_INVALID']);
  expect(await send('id=x', 'application/x-www-form-urlencoded')).toEqual([400, 'INPUT_INVALID']);
  expect(await send('{"id":"nothing"}')).toEqual([404, 'NOT_FOUND']);
  const answer = await (await post('secrets/set', { id: 'a', nme: 'KEY', value: ['a-secret-value'] })).text();
  expect(answer).toMatch(/name.*value.*nme/);
  expect(answer).not.toContain('a-secret-value');
});

test('a body past the limit is refused before it is read', async () => {
  const { url, token } = await openDaemon();
  const status = await new Promise((resolve) => {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'content-length': 33e6 };
    request(`${url}/api/tools/call`, { method: 'POST', headers }, (response) => resolve(response.statusCode))
      .on('error', () => {})
      .write('{');
  });
  expect(status).toBe(413);
});

test('a sign-in that is too long is told the limit of its own route', async () => {
  const { url } = await openDaemon();
  const response = await fetch(`${url}/api/signin`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code: 'x'.repeat(2000) }),
  });
  expect(await response.json()).toMatchObject({
    error: { code: 'LIMIT_EXCEEDED', message: 'The body is larger than 1 kB.', hint: 'Send a shorter one.' },
  });
});

test.for(['assets', 'plugins/upload'])(
  'a form sent to /api/%s is refused, and not taken for the file',
  async (path) => {
    const { url, token, api } = await openDaemon();
    const body = new FormData();
    body.set('file', new Blob(['hello']));
    const headers = { authorization: `Bearer ${token}` };
    const answer = await fetch(`${url}/api/${path}?name=a.txt`, { method: 'POST', headers, body });
    expect(answer.status).toBe(400);
    expect(await answer.json()).toMatchObject({ error: { hint: expect.stringContaining('as the whole body') } });
    expect(await api.assets.list()).toEqual([]);
  },
);

test('an asset larger than any body streams up, and comes down whole or by range', async () => {
  const { url, token, api } = await openDaemon();
  const bytes = randomBytes(40e6);
  const asset = await api.assets.addBytes(Readable.from([bytes]), { name: '图 "1".html' });
  const get = (headers = {}) =>
    fetch(`${url}/api/assets/${asset.id}/content`, { headers: { authorization: `Bearer ${token}`, ...headers } });

  const whole = await get();
  expect(whole.headers.get('content-disposition')).toMatch(/^attachment; .*filename\*=UTF-8''%E5%9B%BE/);
  expect(whole.headers.get('content-security-policy')).toContain('sandbox');
  expect(Buffer.from(await whole.arrayBuffer()).equals(bytes)).toBe(true);

  const tail = await get({ range: 'bytes=-4' });
  expect([tail.status, tail.headers.get('content-range')]).toEqual([206, 'bytes 39999996-39999999/40000000']);
  expect(Buffer.from(await tail.arrayBuffer())).toEqual(bytes.subarray(-4));
  expect((await get({ range: 'bytes=40000000-' })).status).toBe(416);
  const changed = await get({ range: 'bytes=0-1', 'if-range': '"another"' });
  expect(changed.status).toBe(200);
  await changed.body?.cancel();
});

test('an upload that breaks off leaves no asset', async () => {
  const { api, home } = await openDaemon();
  const drafts = () =>
    readdirSync(join(home, 'tmp'), { recursive: true }).filter((path) => String(path).endsWith('draft'));
  async function* breakingOff() {
    yield randomBytes(1e6);
    await expect.poll(drafts).toHaveLength(1);
    throw new Error('The disk was pulled out.');
  }
  await expect(api.assets.addBytes(breakingOff(), { name: 'half.bin' })).rejects.toThrow('pulled out');
  await expect.poll(drafts).toEqual([]);
  expect(await api.assets.list()).toEqual([]);
});

test('the event stream tells of status, calls, progress and approvals', async () => {
  const { url, token, api, install } = await openDaemon();
  const response = await fetch(`${url}/api/events?types=changed,call,progress,approval,approval-closed`, {
    headers: { authorization: `Bearer ${token}` },
  });
  let stream = '';
  void response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (chunk) => void (stream += chunk) }));
  const events = () => [...stream.matchAll(/^data: (.*)\n/gm)].map(([, json]) => JSON.parse(json ?? ''));

  await install(notes());
  await install(SHOUT);
  const asset = await api.assets.addBytes(Readable.from([Buffer.from('a')]), { name: 'a.txt' });
  await api.tools.call('shout__file', { asset_id: asset.id });
  const writing = api.tools.call('notes__write', { text: 'a' });
  await expect.poll(() => events().find(({ type }) => type === 'approval')).toBeDefined();
  const { id } = events().find(({ type }) => type === 'approval').approval;
  await api.approvals.answer(id, 'once');
  await writing;

  await expect.poll(events).toEqual(
    expect.arrayContaining([
      { type: 'changed', instance: 'notes' },
      { type: 'progress', tool: 'shout__file', progress: { fraction: 0.5, message: 'Halfway' } },
      { type: 'approval-closed', id, decision: 'once' },
      { type: 'call', call: expect.objectContaining({ tool: 'notes__write', status: 'succeeded' }) },
    ]),
  );
  expect(events().filter(({ type }) => type === 'log')).toEqual([]);
});

test("a job's answer can be fetched again, its key works once, and only the owner has jobs", async () => {
  const { url, token, api, install } = await openDaemon();
  await install(notes());
  const send = (path: string, as: string, key?: string) =>
    fetch(`${url}/api/${path}`, {
      headers: {
        authorization: `Bearer ${as}`,
        ...(key && { 'content-type': 'application/json', 'plugyard-job': key }),
      },
      ...(key && { method: 'POST', body: JSON.stringify({ name: 'notes__read' }) }),
    });
  const answer = await (await send('tools/call', token, 'first')).json();
  expect([answer, await (await send('jobs/first', token)).json()]).toEqual([
    expect.objectContaining({ ok: true }),
    answer,
  ]);

  const client = (await api.tokens.create('editor')).token;
  const refused = [
    await send('tools/call', token, 'first'),
    await send('tools/call', token, 'a/b'),
    await send('jobs/other', token),
    await send('tools/call', client, 'second'),
    await send('jobs/first', client),
  ];
  expect(refused.map(({ status }) => status)).toEqual([409, 400, 404, 403, 403]);
  expect(await api.calls.list()).toHaveLength(1);

  for (let number = 0; number < 20; number++) await (await send('tools/call', token, `later-${number}`)).text();
  expect([(await send('jobs/first', token)).status, (await send('jobs/later-0', token)).status]).toEqual([404, 200]);
});
