import type { JsonObject, Tools } from '@plugyard/core';
import { toAiSdkTools, toAnthropicTools, toOpenAiTools } from '@plugyard/host';
import { expect, test } from 'vitest';
import { openHost } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';

test("each adapter lists the host's tools in its own shape, and calls them as an agent", async () => {
  const { host, install } = await openHost();
  const schema = { type: 'object', properties: { text: { type: 'string' } } };
  await install({
    'mercury-plugin.json': mercuryManifest({
      contributes: {
        tools: [
          { name: 'echo', description: 'Echoes.', readOnly: true },
          { name: 'wipe', description: 'Wipes.' },
        ],
      },
    }),
    'index.mjs': `export function activate(ctx) {
      for (const name of ['echo', 'wipe'])
        ctx.tools.register({ name, inputSchema: ${JSON.stringify(schema)}, execute: ({ text }) => text });
    }`,
  });

  const openAi = await toOpenAiTools(host.tools);
  expect(openAi.tools[0]).toEqual({
    type: 'function',
    function: { name: 'demo__echo', description: 'Echoes.', parameters: schema },
  });
  const run = (json: string) => openAi.run({ id: 'c1', function: { name: 'demo__echo', arguments: json } });
  expect(await run('{"text":"hi"}')).toEqual({ role: 'tool', tool_call_id: 'c1', content: 'hi' });
  expect((await run('{"text":')).content).toContain('not valid JSON');

  const anthropic = await toAnthropicTools(host.tools);
  expect(anthropic.tools[0]).toEqual({ name: 'demo__echo', description: 'Echoes.', input_schema: schema });
  expect(await anthropic.run({ id: 'u1', name: 'demo__wipe', input: {} })).toMatchObject({
    tool_use_id: 'u1',
    is_error: true,
    content: [{ text: expect.stringContaining('needs approval') }],
  });

  const { demo__echo: echo } = await toAiSdkTools(host.tools, (given) => given);
  const output = await echo!.execute({ text: 'hi' }, {});
  expect(echo!.toModelOutput({ output })).toEqual({ type: 'text', value: 'hi' });
});

const offering = (schemas: JsonObject[]): Tools => ({
  list: async () =>
    schemas.map((inputSchema, n) => ({
      name: `demo__tool${n}`,
      instance: 'demo',
      localName: `tool${n}`,
      description: '',
      inputSchema,
      readOnly: true,
      effects: 'none',
    })),
  call: async (name, input) => ({ ok: true, text: name, data: input as JsonObject }),
});

test('past 100 tools each adapter offers the search tools, which reach every tool', async () => {
  expect((await toOpenAiTools(offering(Array(100).fill({})))).tools).toHaveLength(100);
  const many = offering(Array(300).fill({}));
  const names = ['search_tools', 'list_tools', 'call_read_tool'];
  expect(Object.keys(await toAiSdkTools(many, (given) => given))).toEqual(names);
  expect((await toAnthropicTools(many)).tools.map(({ name }) => name)).toEqual(names);
  const openAi = await toOpenAiTools(many);
  const call = { name: 'call_read_tool', arguments: '{"name":"demo__tool299","input":{"a":1}}' };
  expect((await openAi.run({ id: 'c', function: call })).content).toBe('demo__tool299\n{"a":1}');
});

test.each<[JsonObject, JsonObject]>([
  [{ type: 'array' }, { type: 'array', items: {} }],
  [
    { type: 'array', prefixItems: [{ type: 'number' }, { type: 'string' }] },
    { type: 'array', items: { anyOf: [{ type: 'number' }, { type: 'string' }] } },
  ],
  [{ type: 'str', required: true, minLength: -1, enum: [], description: 4 }, {}],
  [
    { type: 'string', pattern: '(?<=a)b', format: 'asset' },
    { type: 'string', description: '(format: asset) (pattern: (?<=a)b)' },
  ],
  [
    { type: 'integer', enum: [1, 2] },
    { type: 'integer', description: '(one of: [1,2])' },
  ],
  [
    { properties: { a: 'object' }, required: ['a', 'b', 'a'] },
    { properties: { a: {} }, required: ['a'] },
  ],
  [{ $ref: 'https://example.com/schema.json', description: 'Half \ud83d' }, { description: 'Half \uFFFD' }],
  [{ $ref: '#/$defs/node' }, { type: 'object', properties: { next: { type: 'object' } } }],
])('a field %j is sent to a model as %j', async (field, sent) => {
  const $defs = { node: { type: 'object', properties: { next: { $ref: '#/$defs/node' } } } };
  const { tools } = await toOpenAiTools(offering([{ properties: { field }, not: {}, $defs }]));
  expect(tools[0]!.function.parameters).toEqual({ type: 'object', properties: { field: sent } });
});

test('an argument whose name a provider would refuse is described in words', async () => {
  const schema = { properties: { $top: { type: 'integer' } }, required: ['$top'], additionalProperties: false };
  expect((await toAnthropicTools(offering([schema]))).tools[0]!.input_schema).toEqual({
    type: 'object',
    properties: {},
    additionalProperties: true,
    description: 'It also takes these arguments: {"$top":{"type":"integer"}}',
  });
});
