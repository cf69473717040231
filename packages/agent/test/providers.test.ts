// Each server here stands in for a provider, and refuses what that provider's docs or error reports say it refuses.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { AgentOptions } from '@plugyard/agent';
import { success, type Tool, type TurnEvent } from '@plugyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';
import { holds, KEY, openAgent } from './support.ts';

type Answer = object[] | { status: number; message: string; code?: string };

async function agentOn(
  answer: (body: any, path: string) => Answer,
  handlers: Parameters<typeof openAgent>[0] = { read: () => success('42') },
  options: Partial<AgentOptions> = {},
) {
  const bodies: any[] = [];
  async function respond(request: IncomingMessage, response: ServerResponse) {
    bodies.push(await json(request));
    const given = answer(bodies.at(-1), request.url!);
    if (Array.isArray(given)) response.end(given.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    else response.writeHead(given.status, { 'retry-after': '0' }).end(JSON.stringify({ error: given }));
  }
  const { url } = await serve((...exchange) => void respond(...exchange));
  const providers = () => [{ id: 'openai' as const, baseUrl: `${url}/v1`, apiKey: KEY, model: 'gpt-6-luna' }];
  return { ...(await openAgent(handlers, { providers, ...options })), bodies };
}

const chunks = (deltas: object[], finish = 'stop') => [
  ...deltas.map((delta) => ({ choices: [{ delta }] })),
  { choices: [{ delta: {}, finish_reason: finish }] },
];
const says = (content: string) => chunks([{ content }]);
const toolCall = (name: string, args: unknown = {}, more = {}) => ({
  tool_calls: [
    {
      index: 0,
      id: 'call_1',
      function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
      ...more,
    },
  ],
});
const refusal = (message: string, code?: string) => ({ status: 400, message, code });
const isAfterTool = ({ messages }: any) => messages.at(-1).role === 'tool';
const callers = ({ messages }: any): any[] => messages.filter((message: any) => message.tool_calls);

test('a model that takes tools only through the Responses API gets them there, with its reasoning back', async () => {
  const items = (...output: any[]) => [
    ...output.flatMap((item, output_index) => [
      { type: 'response.output_item.added', output_index, item },
      ...(item.type === 'message'
        ? [{ type: 'response.output_text.delta', item_id: item.id, delta: 'It is 42.' }]
        : []),
      { type: 'response.output_item.done', output_index, item },
    ]),
    { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } },
  ];
  const { say, bodies } = await agentOn(({ input }, path) => {
    if (path !== '/v1/responses') {
      return refusal(
        'Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.',
      );
    }
    if (holds(input, 'item_reference'))
      return { status: 404, message: 'Items are not persisted when `store` is false.' };
    if (!holds(input, 'function_call_output')) {
      const call = { id: 'fc_1', call_id: 'call_1', name: 'read', arguments: '{}', status: 'completed' };
      return items({ type: 'reasoning', id: 'rs_1', encrypted_content: 'sealed' }, { type: 'function_call', ...call });
    }
    return holds(input, 'sealed') ? items({ type: 'message', id: 'msg_1' }) : refusal('A required item is missing.');
  });
  expect(await say('what is it?')).toEqual({ text: 'It is 42.', assets: [] });
  expect(await say('again?')).toEqual({ text: 'It is 42.', assets: [] });
  expect(bodies).toHaveLength(4);
  expect(bodies[3]).toMatchObject({ store: false, tools: [{ name: 'read', strict: false }] });
});

test('OpenAI itself is asked through the Responses API at once', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockResolvedValue(new Response('{}', { status: 401 }));
  onTestFinished(() => fetch.mockRestore());
  const providers = () => [{ id: 'openai' as const, baseUrl: 'https://api.openai.com/v1', apiKey: KEY }];
  await (await openAgent({}, { providers })).say('hi');
  expect(fetch.mock.calls.map(([url]) => url)).toEqual(['https://api.openai.com/v1/responses']);
});

const SIGNED = { extra_content: { google: { thought_signature: 'signed' } } };
const DETAIL = { type: 'reasoning.text', index: 0 };

test.each([
  ['Gemini', [toolCall('read', {}, SIGNED)], { tool_calls: [SIGNED] }],
  ['DeepSeek', [{ reasoning_content: 'Hm.' }, toolCall('read')], { reasoning_content: 'Hm.' }],
  [
    'OpenRouter',
    [
      ...[{ text: 'H' }, { text: 'm.' }, { signature: 's' }].map((piece) => ({
        reasoning_details: [{ ...DETAIL, ...piece }],
      })),
      toolCall('read'),
    ],
    { reasoning_details: [{ ...DETAIL, text: 'Hm.', signature: 's' }] },
  ],
])('%s gets its reasoning back with a tool call, in that turn and the next', async (_, deltas, needed) => {
  const { say, bodies } = await agentOn((body) =>
    callers(body).length > 0 ? says('Done.') : chunks(deltas, 'tool_calls'),
  );
  for (const text of ['one', 'two']) expect(await say(text)).toEqual({ text: 'Done.', assets: [] });
  expect(bodies.map(callers)).toMatchObject([[], [needed], [needed]]);
});

test('a history that the server refuses is sent as plain text, and stays so', async () => {
  let isStrict = false;
  const { say, bodies } = await agentOn((body) => {
    if (!isStrict) return isAfterTool(body) ? says('Done.') : chunks([toolCall('read')]);
    return callers(body).length > 0
      ? refusal('The `reasoning_content` must be passed back to the API.')
      : says('Fine.');
  });
  await say('one');
  isStrict = true;
  for (const text of ['two', 'three']) expect((await say(text)).text).toBe('Fine.');
  expect(bodies).toHaveLength(5);
  expect(bodies[4].messages[2].content).toBe('[Called read with {}]\n[read returned "42"]\nDone.');
});

test('a turn that the server refuses in any form is forgotten, but no turn is for a bad question', async () => {
  const { say, bodies } = await agentOn((body) =>
    holds(body, 'banned')
      ? refusal('Content Exists Risk')
      : says(body.messages.at(-1).content === 'two' ? 'banned' : 'Fine.'),
  );
  await say('one');
  expect((await say('banned')).error?.message).toContain('Content Exists Risk');
  await say('two');
  expect((await say('three')).text).toBe('Fine.');
  expect(
    bodies
      .at(-1)
      .messages.slice(1)
      .map(({ content }: any) => content),
  ).toEqual(['one', 'Fine.', 'three']);
});

test.each([
  ['arguments that are no JSON', [toolCall('read', '{"a":')]],
  ['arguments that are no object', [toolCall('read', '[1]')]],
  ['a name with spaces', [toolCall('no such.tool')]],
  ['half an emoji', [{ content: '\ud83d', ...toolCall('read', { a: '\ud83d' }) }]],
  ['only reasoning', [{ reasoning_content: 'Hm.' }]],
  ['nothing', []],
])('a model that writes %s gets a valid history back', async (_, deltas) => {
  const { say, bodies } = await agentOn(({ messages }) => (messages.length === 2 ? chunks(deltas) : says('Fine.')), {
    read: () => success(''),
  });
  await say('one \ud83d');
  expect((await say('two')).text).toBe('Fine.');
  for (const { messages } of bodies) {
    expect(JSON.stringify(messages)).not.toContain('\\ud83d');
    for (const { content, tool_calls: calls = [] } of messages) {
      expect(content || calls.length).toBeTruthy();
      for (const call of calls) expect(`${call.function.name} ${call.function.arguments}`).toMatch(/^[\w-]+ \{.*\}$/);
    }
  }
});

test('a model with no tool support chats without tools, and is not offered them again', async () => {
  const { say, bodies } = await agentOn(({ tools }) =>
    tools ? refusal('gemma3:4b does not support tools') : says('Hello.'),
  );
  for (const text of ['one', 'two']) expect((await say(text)).text).toBe('Hello.');
  expect(bodies.map(({ tools }) => tools?.length)).toEqual([1, undefined, undefined]);
});

test.each([
  ['more than 100 tools', 130, 4],
  ['a schema that the server refuses', 1, 5],
])('with %s the agent searches for a tool and calls it', async (_, count, requests) => {
  const fillers = Array.from({ length: count - 1 }, (_, n) => [`other${n}`, () => success('')]);
  const { say, bodies } = await agentOn(
    (body) => {
      if (body.tools.length > 128) return refusal("Invalid 'tools': array too long.");
      if (holds(body.tools, 'extra')) return refusal("Invalid schema for function 'paint'.");
      const script = [
        toolCall('search_tools', { query: 'painting' }),
        toolCall('call_read_tool', { name: 'paint' }),
        toolCall('call_write_tool', { name: 'paint', input: { n: 1 } }),
      ];
      return chunks([script[callers(body).length] ?? { content: 'Done.' }]);
    },
    { ...Object.fromEntries(fillers), paint: (input) => success(`painted ${input.n}`) },
  );
  const events: TurnEvent[] = [];
  expect((await say('paint', { onEvent: (event) => events.push(event) })).text).toBe('Done.');
  expect(bodies).toHaveLength(requests);
  expect(bodies.at(-1).messages.filter(({ role }: any) => role === 'tool')).toMatchObject([
    { content: expect.stringContaining('{"name":"paint","callWith":"call_write_tool"') },
    { content: expect.stringContaining('not read-only') },
    { content: 'painted 1' },
  ]);
  expect(events.filter(({ type }) => type === 'tool')).toMatchObject([{ tool: { name: 'paint' } }]);
});

test.each([
  refusal('prompt is too long: 208310 tokens > 200000 maximum'),
  refusal('The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).'),
  refusal('Reduce the length of the messages.', 'context_length_exceeded'),
  { status: 429, message: 'Request too large for gpt-6-luna on tokens per min (TPM): Limit 30000, Requested 31538.' },
])('"$message" is retried with less history, and none is lost', async (tooLong) => {
  const { say, settings } = await agentOn(({ messages }) => (messages.length > 2 ? tooLong : says('Fine.')));
  for (const text of ['one', 'two']) expect((await say(text)).text).toBe('Fine.');
  expect(settings.records.get('history/chat')).toHaveLength(2);
});

test.each([
  ['length', 'cut off'],
  ['content_filter', 'content filter'],
])('an answer that ends for %s says so', async (reason, said) => {
  const { say } = await agentOn(() => chunks([{ content: 'Half' }], reason));
  expect(await say('hi')).toMatchObject({ text: 'Half', error: { message: expect.stringContaining(said) } });
});

test.each([
  ['<think>\nplan\n```js\nx\n</think>\n\nHello.', 'Hello.'],
  ['One. <think>plan</think>Two.', 'One. Two.'],
  ['<thinking>plan, cut off', ''],
  ['plan</think>Hello.', 'Hello.'],
  ['Use `<think>` and `</think>`, as 1 <', 'Use `<think>` and `</think>`, as 1 <'],
  ['```\n<think>x</think>\n```', '```\n<think>x</think>\n```'],
])('of the answer %j, the chat gets %j', async (answer, shown) => {
  const { say } = await agentOn(() => chunks(Array.from(answer, (content) => ({ content }))));
  expect((await say('one')).text).toBe(shown);
  let streamed = '';
  await say('two', { onEvent: (event) => (streamed += event.type === 'text' ? event.delta : '') });
  expect(streamed).toBe(shown);
});

test.each([
  ['2 books', { titles: ['Emma', 'Kim'] }, '2 books\n{"titles":["Emma","Kim"]}'],
  ['Found: { "a": 1 }', { a: 1 }, 'Found: { "a": 1 }'],
  ['a\nb', { result: 'a\nb' }, 'a\nb'],
])('the text %j with the data %j reaches the model as %j', async (text, data, read) => {
  const { say, bodies } = await agentOn((body) => (isAfterTool(body) ? says('Done.') : chunks([toolCall('read')])), {
    read: () => ({ ok: true, text, data }),
  });
  await say('hi');
  expect(bodies[1].messages.at(-1).content).toBe(read);
});

test('a tool that appears during a turn is offered in that turn', async () => {
  const names = ['unlock'];
  const { say, bodies } = await agentOn(
    (body) => (isAfterTool(body) ? says('Done.') : chunks([toolCall('unlock')])),
    undefined,
    {
      tools: {
        list: async () => names.map((name) => ({ name, description: '', inputSchema: {} }) as Tool),
        call: async () => success(names.push('hidden')),
      },
    },
  );
  await say('hi');
  expect(bodies[1].tools.map((tool: any) => tool.function.name)).toEqual(['unlock', 'hidden']);
});
