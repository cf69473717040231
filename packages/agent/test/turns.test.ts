import { setImmediate } from 'node:timers/promises';
import { createAgent } from '@plugyard/agent';
import { failure, success, type TurnEvent } from '@plugyard/core';
import { expect, test } from 'vitest';
import { calls, holds, openAgent } from './support.ts';

const afterTool = { predicate: ({ messages }: any) => messages.at(-1).role === 'tool' };

test('a turn runs the tools that the model calls, streams its words, and returns what the tools made', async () => {
  const asset = { id: 'asset_1' } as any;
  const seen: unknown[] = [];
  const { model, say, requests } = await openAgent({
    draw: (input, { name }) => (seen.push(input, name), { ...success('drawn'), assets: [asset] }),
  });
  model.on(afterTool, { content: 'Here is the chart that you asked me for.' });
  model.onMessage('chart', { content: 'Drawing.', ...calls('draw') });
  const events: TurnEvent[] = [];
  const result = await say('a chart', { caller: { role: 'agent', name: 'phone' }, onEvent: (e) => events.push(e) });

  expect(result).toEqual({ text: 'Drawing.\n\nHere is the chart that you asked me for.', assets: [asset] });
  expect(seen).toEqual([{ n: 1 }, 'phone']);
  expect(events.map((e) => (e.type === 'text' ? e.delta : '')).join('')).toBe(result.text);
  expect(events).toContainEqual({ type: 'tool', tool: expect.objectContaining({ name: 'draw' }) });
  expect(requests()[0].tools[0].function.parameters).toEqual({
    type: 'object',
    properties: { extra: { type: 'object' } },
  });
  expect(requests()[1].messages.at(-1)).toMatchObject({ role: 'tool', content: 'drawn' });
});

test('calls made together run one after another, and the model reads why one failed', async () => {
  const order: string[] = [];
  const { model, say, requests } = await openAgent({
    click: async () => (await setImmediate(), order.push('click'), success('ok')),
    type: () => (order.push('type'), failure('APPROVAL_DENIED', 'Not run.', 'Ask later.')),
  });
  model.on(afterTool, { content: 'Done.' }).onMessage('go', calls('click', 'type', 'invented'));
  expect((await say('go')).text).toBe('Done.');
  expect(order).toEqual(['click', 'type']);
  const results = requests()[1].messages.filter(({ role }: any) => role === 'tool');
  expect(results.map(({ content }: any) => content)).toEqual(
    expect.arrayContaining(['ok', 'Not run.\nAsk later.', expect.stringContaining('invented')]),
  );
});

test('plan mode offers only the tools that read, and a turn with no caller has none', async () => {
  const { model, say, requests } = await openAgent({ read: () => success('r'), write: () => success('w') });
  model.onMessage('hi', { content: 'Hello.' });
  await say('hi', { caller: { role: 'agent', readOnly: true } });
  await say('hi', { caller: undefined });
  expect(requests()[0].tools.map((tool: any) => tool.function.name)).toEqual(['read']);
  expect(requests()[0].messages[0].content).toContain('Plan mode');
  expect(requests()[1].tools).toBeUndefined();
});

test('a stop ends the running tool, starts no other, and is known to the next turn', async () => {
  const stop = new AbortController();
  let hasRunSecond = false;
  const { model, say, requests } = await openAgent({
    slow: (_, { signal }) =>
      new Promise((resolve) => {
        signal!.addEventListener('abort', () => resolve(failure('CANCELLED', 'Cancelled.')));
        stop.abort();
      }),
    second: () => ((hasRunSecond = true), success('')),
  });
  model.onMessage('work', calls('slow', 'second')).onMessage('and', { content: 'Nothing.' });
  expect((await say('work', { signal: stop.signal })).error?.code).toBe('CANCELLED');
  expect(hasRunSecond).toBe(false);
  expect((await say('and now?')).text).toBe('Nothing.');
  expect(holds(requests()[1], 'Tools called: slow.')).toBe(true);
});

test('a model that never stops calling tools is stopped at the step limit', async () => {
  const { model, say, requests } = await openAgent({ read: () => success('more') }, { maxSteps: 3 });
  model.on({ predicate: () => true }, calls('read'));
  expect((await say('loop')).error).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(requests()).toHaveLength(3);
});

test('each chat has its own history, which outlives the agent, is bounded, and can be reset', async () => {
  const { model, say, requests, settings, agent } = await openAgent();
  model.on({ predicate: () => true }, { content: 'Noted.' });
  for (let n = 0; n < 33; n++) await say(`fact ${n}.`);
  await createAgent(settings).runTurn({ chatId: 'chat', text: 'recall', signal: new AbortController().signal });
  expect(requests().at(-1).messages).toHaveLength(1 + 30 * 2 + 1);
  expect(requests().at(-1).messages[1].content).toBe('fact 3.');
  await say('other', { chatId: 'chat2' });
  expect(requests().at(-1).messages).toHaveLength(2);

  for (let n = 0; n < 8; n++) await say('x'.repeat(19_000));
  expect(JSON.stringify(settings.records.list('')).length).toBeLessThan(101_000);
  agent.reset('chat');
  await say('fresh');
  expect(requests().at(-1).messages).toHaveLength(2);
});

test('a model with a small context gets as much of the history as fits', async () => {
  const { model, say, requests } = await openAgent();
  const error = { message: 'the request exceeds the available context size' };
  model.on({ predicate: ({ messages }) => messages.length > 6 }, { status: 400, error });
  model.on({ predicate: () => true }, { content: 'Noted.' });
  for (const text of ['one', 'two', 'three', 'four']) expect((await say(text)).text).toBe('Noted.');
  expect(requests().at(-1).messages[1].content).toBe('three');
});

test('the model gets the instructions of the servers whose tools it has, within a limit', async () => {
  const servers = [
    { instance: 'demo', instructions: `Read first.\n${'x'.repeat(50_000)}` },
    { instance: 'other', instructions: 'Not for this caller.' },
  ];
  const { model, say, requests } = await openAgent(
    { read: () => success('') },
    { content: { list: async () => servers } },
  );
  model.onMessage('hi', { content: 'Hello.' });
  await say('hi');
  await say('hi', { caller: undefined });
  const [withTools, without] = requests().map(({ messages }) => messages[0].content);
  expect(withTools).toMatch(/From demo:\n> Read first\.\n> x{39000,40000}…$/);
  expect(withTools + without).not.toContain('Not for');
  expect(without).not.toContain('Read first');
});

test('after a long result the question is in the system message too, which a server that cuts the prompt keeps', async () => {
  const { model, say, requests } = await openAgent({ read: () => success('page '.repeat(5000)) });
  model.on(afterTool, { content: 'Done.' }).onMessage('Who wrote it?', calls('read'));
  await say('Who wrote it?');
  expect(requests().map(({ messages }) => holds(messages[0], 'Who wrote it?'))).toEqual([false, true]);
});
