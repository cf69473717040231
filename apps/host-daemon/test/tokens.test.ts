import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json, text } from 'node:stream/consumers';
import { once } from 'node:events';
import { connect } from '@plugyard/host-daemon/client';
import { describe, expect, test } from 'vitest';
import { openCli } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { OWNER } from '../../../test/support/host.ts';
import { connectClient } from './gateway-support.ts';
import { notes, SHOUT } from './plugins.ts';

const NOT_ALLOWED = { code: 'NOT_ALLOWED' };
const bytes = (content: string | Buffer) => Readable.from([Buffer.from(content)]);
const codeIn = ({ url }: { url: string }) => new URL(url).hash.replace('#signin=', '');

async function openYard() {
  const daemon = await openDaemon();
  const { url, api, post } = daemon;
  const clientOf = async (token: string) => ({ ...(await connect({ url, token })), token });
  return {
    ...daemon,
    issue: async (name: string, scope = {}) => clientOf((await api.tokens.create(name, scope)).token),
    signIn: async () =>
      clientOf(((await (await post('signin', { code: codeIn(await api.tokens.link()) })).json()) as any).token),
    statuses: async () => (await api.calls.list()).map(({ status, error }) => error?.code ?? status),
  };
}

test('a client cannot approve its own call by bringing an approver', async () => {
  const { url, api, install } = await openDaemon();
  await install(notes());
  const client = await connect({ url, token: (await api.tokens.create('client')).token });
  const approver = { ask: async () => 'once' as const };
  expect(await client.tools.call('notes__write', { text: 'a' }, { role: 'agent', approver })).toMatchObject({
    error: { code: 'NOT_ALLOWED' },
  });
});

test('a token cannot both ask by itself and show forms', async () => {
  const { issue } = await openYard();
  await expect(issue('both', { asksItself: true, showsForms: true })).rejects.toThrow(/never sent an approval form/);
});

describe('revoking a token', () => {
  test("ends its running call and its waiting approval, and no other token's", async () => {
    const { api, install, issue, statuses } = await openYard();
    await install(notes());
    const [client, other] = [await issue('editor'), await issue('other')];
    const results = [client.tools.call('notes__wait'), client.tools.call('notes__write', { text: 'revoked' })];
    const kept = other.tools.call('notes__write', { text: 'kept' });
    const { folders } = await api.plugins.info('notes');
    await expect.poll(() => existsSync(join(folders.data, 'waiting'))).toBe(true);
    await expect.poll(() => api.approvals.list()).toHaveLength(2);

    await api.tokens.revoke('editor');
    const waiting = await api.approvals.list();
    expect(waiting).toMatchObject([{ caller: 'other' }]);
    expect(await Promise.all(results)).toMatchObject(Array(2).fill({ error: { code: 'CANCELLED' } }));
    await api.approvals.answer(waiting[0]!.id, 'once');
    await kept;
    expect((await statuses()).sort()).toEqual(['CANCELLED', 'CANCELLED', 'succeeded']);
    expect(await api.tools.call('notes__read')).toMatchObject({ data: { notes: 'kept' } });
  });

  test("ends a browser's workflow run, event stream and chat, and it can revoke itself", async () => {
    const { url, api, install, signIn, statuses } = await openYard();
    await install(notes());
    const page = await signIn();
    const events = await fetch(`${url}/api/events?types=none`, { headers: { authorization: `Bearer ${page.token}` } });
    const chatEvents: unknown[] = [];
    const chat = page.chat.open((event) => chatEvents.push(event), new AbortController().signal);
    const nodes = 'nodes: { first: { tool: notes__wait }, second: { tool: notes__write, needs: [first] } }';
    const run = page.workflows.run({ file: 'a.yaml', text: nodes });
    await expect.poll(statuses).toEqual(['running']);
    await expect.poll(() => chatEvents).toHaveLength(1);

    expect(await page.tokens.revoke('page')).toHaveLength(1);
    expect(await run).toMatchObject({ status: 'cancelled' });
    await Promise.all([events.text(), chat]);
    expect(await api.calls.list()).toMatchObject([{ tool: 'notes__wait', error: { code: 'CANCELLED' } }]);
  });

  test('ends its downloads and uploads, and the links that it made', async () => {
    const { url, api, post, signIn } = await openYard();
    const page = await signIn();
    const { id } = await api.assets.addBytes(bytes(Buffer.alloc(64e6)), { name: 'large.bin' });
    const link = url + ((await (await post(`assets/${id}/link`, {}, page.token)).json()) as any).path;
    const code = codeIn(await page.tokens.link());
    const endless = new Readable({ read() {} });
    endless.push('start');
    const upload = page.assets.addBytes(endless, { name: 'endless.txt' }).catch((error) => error);
    const headers = { authorization: `Bearer ${page.token}` };
    const downloads = [await fetch(`${url}/api/assets/${id}/content`, { headers }), await fetch(link)];

    await api.tokens.revoke('page');
    for (const download of downloads)
      await expect(download.arrayBuffer().then(() => 'whole')).rejects.toThrow('terminated');
    expect(await upload).toBeInstanceOf(Error);
    expect(await api.assets.list()).toHaveLength(1);
    expect((await fetch(link)).status).toBe(404);
    expect((await post('signin', { code })).status).toBe(401);
  });

  test('refuses a request whose body was still on its way', async () => {
    const { url, api, signIn } = await openYard();
    const authorization = `Bearer ${(await signIn()).token}`;
    const headers = { authorization, 'content-type': 'application/json', expect: '100-continue' };
    const slow = request(`${url}/api/tokens/create`, { method: 'POST', headers });
    await once(slow, 'continue');
    await api.tokens.revoke('page');
    const [response] = await once(slow.end('{"name": "late"}'), 'response');
    expect(await json(response)).toMatchObject({ error: { code: 'UNAUTHORIZED' } });
    expect(await api.tokens.list()).toEqual([]);
  });
});

test('a token that is limited to a plugin uses only the assets that it uploaded or that its calls made', async () => {
  const daemon = await openYard();
  const { api, install, issue, post } = daemon;
  await install(SHOUT);
  const [client, other] = [await issue('one', { plugins: ['shout'] }), await issue('one', { plugins: ['shout'] })];
  const shout = async (by: typeof api, id: string, caller?: typeof OWNER) =>
    ((await by.tools.call('shout__file', { asset_id: id }, caller)) as any).assets[0];
  const uploaded = await client.assets.addBytes(bytes('mine'), { name: 'mine.txt' });
  const made = await shout(client, uploaded.id);
  const owners = await api.assets.addBytes(bytes('private'), { name: 'private.txt' });
  const others = await other.assets.addBytes(bytes('theirs'), { name: 'theirs.txt' });
  const foreign = [owners, others, await shout(api, owners.id, OWNER), await shout(other, others.id)];
  const mcp = await connectClient('2.x over HTTP', daemon, { token: client.token });

  expect(await text(await client.assets.read(uploaded.id))).toBe('mine');
  expect(await text(await client.assets.read(made.id))).toBe('MINE');
  expect((await mcp.client.listResources()).resources.map(({ name }) => name)).toEqual(['loud.txt', 'mine.txt']);
  const [, link] = (await mcp.call('shout__file', { asset_id: made.id })).content;
  expect((await mcp.client.readResource({ uri: link.uri })).contents).toMatchObject([{ text: 'MINE' }]);
  for (const { id, createdBy } of foreign) {
    await expect(client.assets.read(id)).rejects.toMatchObject(NOT_ALLOWED);
    const asOther = { role: 'agent', id: createdBy, ownAssetsOnly: false } as const;
    expect(await client.tools.call('shout__file', { asset_id: id }, asOther)).toMatchObject({ error: NOT_ALLOWED });
    expect((await mcp.call('shout__file', { asset_id: id })).content[0].text).toMatch(/only its own assets/);
    await expect(mcp.client.readResource({ uri: `plugyard://assets/${id}` })).rejects.toThrow(/not found/);
    await expect(mcp.client.listResources({ cursor: id })).rejects.toThrow(/cursor/);
    expect((await post(`assets/${id}/link`, {}, client.token)).status).toBe(403);
  }
  const workflow = { file: 'a.yaml', text: `nodes: { a: { tool: shout__file, input: { asset_id: ${owners.id} } } }` };
  await expect(client.workflows.run(workflow)).rejects.toMatchObject(NOT_ALLOWED);

  const unlimited = { token: (await issue('all')).token, query: { plugin: 'shout' } };
  const narrowed = await connectClient('2.x over HTTP', daemon, unlimited);
  expect((await narrowed.call('file', { asset_id: owners.id })).isError).toBeUndefined();
});

test("one client's flood of calls leaves the records of the owner and of other clients whole", async () => {
  const daemon = await openYard();
  const { api, install, issue } = daemon;
  await install(notes());
  const input = { long: 'x'.repeat(1000) };
  await api.tools.call('notes__read', input, OWNER);
  await (await issue('page')).tools.call('notes__read', input);
  await (await connectClient('2.x over HTTP', daemon)).call('notes__read', input);
  const flooding = await connectClient('1.x over stdio', daemon, { token: (await issue('page')).token });
  await flooding.call('notes__read', input);
  for (let round = 0; round < 25; round++)
    await Promise.all(Array.from({ length: 100 }, () => flooding.call('nothing').catch(() => {})));

  const inputs = (await api.calls.list({ tool: 'notes__read' })).map((call) => call.input);
  expect(inputs).toEqual([expect.stringMatching(/…$/), input, input, input]);
});

test('"plugyard calls" shows who called, who answered, and what waits or was denied', async () => {
  const { home, api, install, issue, signIn, statuses } = await openYard();
  await install(notes());
  const [cli, client, page] = [openCli({ PLUGYARD_HOME: home }), await issue('editor'), await signIn()];
  async function write(answer: (id: string) => Promise<unknown>) {
    const result = client.tools.call('notes__write', { text: 'a' });
    await expect.poll(() => api.approvals.list()).toHaveLength(1);
    await answer((await api.approvals.list())[0]!.id);
    await result;
  }
  await write((id) => cli.run('approvals', 'yes', id));
  await write((id) => page.approvals.answer(id, 'deny'));
  void client.tools.call('notes__write', { text: 'a' });
  await expect.poll(statuses).toContain('waiting');

  expect((await cli.run('calls')).stdout.split('\n').slice(1, 4)).toEqual([
    expect.stringMatching(/notes__write +editor +succeeded +cli \(\d+ s\) +\d+ ms +\{/),
    expect.stringMatching(/notes__write +editor +denied +page \(\d+ s\) +\{/),
    expect.stringMatching(/notes__write +editor +waiting +\{/),
  ]);
});
