import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { openDaemon } from '../../../test/support/daemon.ts';
import { tempDir } from '../../../test/support/files.ts';
import { OWNER } from '../../../test/support/host.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { wholeServer } from '../../../test/support/whole-server.ts';
import { connectClient, rawHttp, rpc } from './gateway-support.ts';

const SECRET = 'sk-0123456789';
const WITH_KEY = { instance: { credentials: [{ key: 'KEY', label: 'Key', required: false }] } };
const form = (message: string) => ({
  method: 'elicitation/create',
  params: { message, requestedSchema: { type: 'object', properties: { name: { type: 'string', default: 'Ada' } } } },
});
const SAMPLE = { method: 'sampling/createMessage', params: { messages: [], maxTokens: 1 } };
const SAMPLED = { role: 'assistant', model: 'stand-in', content: { type: 'text', text: 'Hello.' } };

type Daemon = Awaited<ReturnType<typeof openDaemon>>;

async function receivedBy({ api }: Daemon, method: string) {
  const { data } = (await api.tools.call('whole__received', {}, OWNER)) as any;
  return (data.received as { method: string; params: any }[]).filter((got) => got.method === method);
}

describe.each(['1.x over HTTP', '2.x over HTTP', '2.x over stdio'] as const)('a client of SDK %s', (way) => {
  const isStateless = way.startsWith('2.x');

  test("gets two servers' prompts, resources, links and apps apart, masked and logged, and hears of changes", async () => {
    const daemon = await openDaemon();
    for (const id of ['whole', 'other']) await daemon.install(wholeServer(id, WITH_KEY));
    await daemon.api.settings.set('whole', 'KEY', SECRET);
    await daemon.api.tools.overview('whole');
    const heard: any[] = [];
    const handle = await connectClient(way, daemon, { onNotification: (one) => heard.push(one) });
    const [client, call] = [handle.client as any, handle.call];
    const read = async (uri: string) => (await client.readResource({ uri })).contents[0];
    const today = 'plugyard://plugins/whole/note://today';

    expect(client.getInstructions()).toMatch(/# whole\n.*whole__.*Read note:\/\/today first/s);
    const { prompts } = await client.listPrompts();
    expect(prompts.map(({ name }: any) => name).sort()).toEqual(['other__greet', 'whole__greet']);
    const { messages } = await client.getPrompt({ name: 'whole__greet', arguments: { who: 'Ada' } });
    expect(messages[0].content.text).toMatch(/^Greet Ada with (?!sk-)/);
    expect((await client.listResources()).resources).toContainEqual({ uri: today, name: 'Today' });
    expect(await read(today.replace('whole', 'other'))).toMatchObject({ text: 'other: none' });
    expect(await read(today)).toMatchObject({ uri: today, text: expect.stringMatching(/^whole: (?!sk-)/) });
    expect(atob((await read('plugyard://plugins/whole/note://file')).blob)).toMatch(/^PK (?!sk-)/);
    await expect(read('note://today')).rejects.toThrow(/not found/i);
    await expect(read('plugyard://plugins/whole/note://never')).rejects.toThrow(/No such note/);
    const ref = { type: 'ref/resource', uri: 'plugyard://plugins/whole/note://{day}' };
    expect((await client.listResourceTemplates()).resourceTemplates).toContainEqual({
      uriTemplate: ref.uri,
      name: 'A day',
    });
    const { completion } = await client.complete({ ref, argument: { name: 'day', value: 'to' } });
    expect(completion.values).toEqual(['note://{day}', 'to']);

    const view = (await client.listTools()).tools.find(({ name }: any) => name === 'whole__view');
    expect(view._meta.ui.resourceUri).toMatch(/^ui:\/\//);
    expect(await read(view._meta.ui.resourceUri)).toMatchObject({ text: '<p>' });
    const content = [
      { type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF'), annotations: { audience: ['user'] } },
      { type: 'resource_link', uri: 'note://today', name: 'Today' },
      { type: 'resource', resource: { uri: 'https://example.com/a', blob: btoa(SECRET) } },
    ];
    const result = await call('whole__give', { result: { content, isError: true, _meta: { key: SECRET, cost: 2 } } });
    expect(result).toMatchObject({ isError: true, _meta: { cost: 2 } });
    expect(result.content).toMatchObject([content[0], { uri: today }, { resource: { uri: 'https://example.com/a' } }]);
    const log = await daemon.api.calls.list({ instance: 'whole' });
    expect(log).toContainEqual(expect.objectContaining({ tool: 'whole resources/read', caller: 'test' }));
    expect(JSON.stringify([result, log])).not.toMatch(new RegExp(`${SECRET}|${btoa(SECRET).slice(0, 12)}`));

    const listening = isStateless
      ? await client.listen({ resourceSubscriptions: [today] })
      : await client.subscribeResource({ uri: today });
    // The subscription outlasts the run that it began on.
    await daemon.api.settings.set('whole', 'KEY', `${SECRET}-new`);
    await expect.poll(() => receivedBy(daemon, 'resources/subscribe')).toHaveLength(1);
    const updated = { method: 'notifications/resources/updated', params: { uri: 'note://today' } };
    for (const id of ['other', 'whole']) await daemon.api.tools.call(`${id}__tell`, updated, OWNER);
    const updates = () => heard.filter(({ method }) => method === updated.method);
    await expect.poll(updates).toMatchObject([{ params: { uri: today } }]);
    await (isStateless ? listening.close() : client.unsubscribeResource({ uri: today }));
    await expect.poll(() => receivedBy(daemon, 'resources/unsubscribe')).toHaveLength(1);
  });

  test('is asked its own questions and never those of another, within what the owner has granted', async () => {
    const daemon = await openDaemon();
    await daemon.install(wholeServer());
    const project = realpathSync(tempDir({}));
    const [granted, hidden] = ['granted', 'hidden'].map((name) => join(project, name)) as [string, string];
    for (const dir of [join(granted, 'a'), hidden]) mkdirSync(dir, { recursive: true });
    const open = (name: string, roots: string[], via = way) =>
      connectClient(via, daemon, {
        capabilities: { sampling: {}, roots: {} },
        onForm: ({ message }) => ({ action: 'accept', content: { name: `${name} saw ${message}` } }),
        onRequest: ({ method }) =>
          method === 'roots/list' ? { roots: roots.map((dir) => ({ uri: pathToFileURL(dir).href })) } : SAMPLED,
      });
    const [a, b] = await Promise.all([open('A', [join(granted, 'a'), hidden]), open('B', [project], '1.x over HTTP')]);
    const ask = async (who: typeof a, input: object) => (await who.call('whole__ask', input)).structuredContent;

    const answers = await Promise.all([ask(a, form('a1')), ask(b, form('b1')), ask(a, form('a2')), ask(b, form('b2'))]);
    expect(answers.map(({ result }) => result.content.name)).toEqual(['A saw a1', 'B saw b1', 'A saw a2', 'B saw b2']);

    expect((await ask(a, SAMPLE)).error.message).toMatch(/owner's grant/);
    await daemon.api.plugins.grant('whole', { sampling: true, read: [granted] });
    expect(await ask(a, SAMPLE)).toEqual({ result: SAMPLED });
    const rootsOf = async (who: typeof a) =>
      (await ask(who, { method: 'roots/list' })).result.roots.map(({ uri }: any) => uri);
    if (await lacksJail()) return;
    expect(await rootsOf(a)).toEqual([pathToFileURL(join(granted, 'a')).href]);
    expect(await rootsOf(b)).toEqual([pathToFileURL(granted).href]);
  });
});

test('a token and the query limit prompts, resources and logs as they do tools, and the owner takes the other forms', async () => {
  const daemon = await openDaemon();
  for (const id of ['whole', 'other', 'third']) await daemon.install(wholeServer(id));
  const { token } = await daemon.api.tokens.create('limited', { plugins: ['other'] });
  const [ownLogs, limitedLogs] = [vi.fn(), vi.fn()];
  const logsTo = (log: typeof ownLogs) => (one: any) => one.method === 'notifications/message' && log(one.params);
  const two = await connectClient('1.x over stdio', daemon, {
    query: { plugin: ['whole', 'third'] },
    onNotification: logsTo(ownLogs),
  });
  const limited = await connectClient('1.x over HTTP', daemon, { token, onNotification: logsTo(limitedLogs) });
  const promptsOf = async ({ client }: typeof two) =>
    (await client.listPrompts()).prompts.map(({ name }) => name).sort();

  expect(await promptsOf(two)).toEqual(['third__greet', 'whole__greet']);
  expect(await promptsOf(limited)).toEqual(['other__greet']);
  const uri = 'plugyard://plugins/whole/note://today';
  await expect(limited.client.readResource({ uri })).rejects.toThrow(/No plugin "whole"/);
  await expect(limited.client.subscribeResource({ uri })).rejects.toThrow(/No plugin "whole"/);
  expect((await limited.client.readResource({ uri: 'note://today' })).contents).toMatchObject([
    { text: 'other: none' },
  ]);
  for (const { name } of await daemon.api.tools.overview('third')) await daemon.api.tools.set(name, 'off');
  expect(await promptsOf(two)).toEqual(['whole__greet']);

  for (const { client } of [two, limited]) await client.setLoggingLevel('warning');
  const log = (level: string, later = false) => ({
    method: 'notifications/message',
    params: { level, data: 'Hot.' },
    later,
  });
  for (const input of [log('info'), log('error'), log('alert', true)]) await two.call('whole__tell', input);
  await expect
    .poll(() => ownLogs.mock.calls.flat())
    .toMatchObject([{ level: 'error' }, { level: 'alert', logger: 'whole' }]);
  expect(limitedLogs).not.toHaveBeenCalled();

  // As the page does. With nobody to ask, a form is cancelled at once.
  const headers = { authorization: `Bearer ${daemon.token}` };
  const page = await fetch(`${daemon.url}/api/events?types=question`, { headers });
  const asking = limited.call('other__ask', form('Who?'));
  await expect
    .poll(() => daemon.api.questions.list())
    .toMatchObject([{ kind: 'form', message: 'Who?', caller: 'limited' }]);
  await daemon.api.questions.answer((await daemon.api.questions.list())[0]!.id, { action: 'accept', content: {} });
  expect((await asking).structuredContent.result).toEqual({ action: 'accept', content: { name: 'Ada' } });
  await page.body?.cancel();

  const { send, initialize } = rawHttp(daemon);
  const session = await initialize('2024-11-05');
  const post = async (method: string, params: object) => (await send(rpc(1, method, params), session)).json() as any;
  expect((await post('tools/list', { cursor: 'made-up' })).error.code).toBe(-32602);
  const result = { content: [{ type: 'resource_link', uri: 'note://today', name: 'Today' }] };
  expect((await post('tools/call', { name: 'whole__give', arguments: { result } })).result.content).toEqual([
    { type: 'text', text: `[Today](${uri})` },
  ]);
});

test('binary blocks become assets for a workflow, and progress extends a call up to its cap', async () => {
  const daemon = await openDaemon();
  await daemon.install(wholeServer());
  const result = { content: [{ type: 'audio', mimeType: 'audio/mpeg', data: btoa('ID3') }] };
  const text = JSON.stringify({ nodes: { speak: { tool: 'whole__give', input: { result } } } });
  const run = await daemon.api.workflows.run({ file: 'speak.json', text });
  const [asset] = await daemon.api.assets.list();
  expect(asset).toMatchObject({ mimeType: 'audio/mpeg', size: 3, origin: 'whole__give' });
  expect(run.nodes).toMatchObject([{ outputs: { assets: [asset!.id] } }]);

  await daemon.api.plugins.setLimit('whole', 'timeoutSeconds', 1);
  await daemon.api.plugins.setLimit('whole', 'longestCallSeconds', 2);
  const work = (steps: number) => daemon.api.tools.call('whole__work', { steps, everyMs: 100 }, OWNER);
  expect(await Promise.all([work(12), work(1000)])).toMatchObject([
    { text: 'worked' },
    { error: { code: 'TIMED_OUT', message: expect.stringContaining('was not done in 2 s') } },
  ]);
});
