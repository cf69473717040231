import { parseJson, stringifyJson } from '@plugyard/core';
import { toAiSdkTools, toAnthropicTools, toOpenAiTools } from '@plugyard/host';
import { describe, expect, test } from 'vitest';
import { openHost } from '../../../test/support/host.ts';
import { mosaelManifest } from '../../../test/support/manifests.ts';
import {
  EXACT_KINDS,
  gotBy,
  ID,
  INPUT,
  JAVASCRIPT_KINDS,
  KIND_SCHEMA,
  LONG_DECIMAL,
  numberPlugin,
} from '../../../test/support/number-plugins.ts';
import { errorOf } from './probe-plugins.ts';
import { dataOf } from './sample-plugins.ts';

async function open(kind: Parameters<typeof numberPlugin>[0] = 'stdio server') {
  const opened = await openHost();
  await opened.install(await numberPlugin(kind));
  return { ...opened, take: (json: string) => opened.call('demo__take', parseJson(json)) };
}

test.each(EXACT_KINDS)('a %s gets and gives the same digits', async (kind) => {
  const { host, home, call, take } = await open(kind);
  expect(gotBy(await take(INPUT))).toContain(INPUT);
  expect(gotBy(await call('demo__take', { id: BigInt(ID), any: [5n] }))).toContain(`{"id":${ID},"any":[5]}`);

  const found = dataOf(await call('demo__find'));
  expect(found).toEqual({ id: ID, amount: LONG_DECIMAL, any: ['1e999', '-1e-999'] });
  const passedOn = await call('demo__take', { id: found.id, ids: [found.id], kind: found.id, label: found.id });
  expect(gotBy(passedOn)).toContain(`{"id":${ID},"ids":[${ID}],"kind":${ID},"label":"${ID}"}`);

  const later = await openHost({ home });
  for (const { tools } of [host, later.host]) expect(stringifyJson(await tools.list())).toContain(KIND_SCHEMA);
});

test.each(JAVASCRIPT_KINDS)('a %s is never given a number that it would round', async (kind) => {
  const { take } = await open(kind);
  for (const json of [`{"id":${ID}}`, `{"id":"${ID}"}`, '{"any":{"a":[1e999]}}', `{"amount":${LONG_DECIMAL}}`]) {
    expect(errorOf(await take(json))).toMatchObject({
      code: 'INPUT_INVALID',
      message: expect.stringMatching(/^(id|any\.a\.0|amount) is [\d.e]+, and demo__take runs in JavaScript/),
    });
  }
  const held = await take(`{"id":10000000000000000,"amount":0.10000000000000001,"label":"${ID}"}`);
  expect(gotBy(held)).toContain(`{"id":10000000000000000,"amount":0.1,"label":"${ID}"}`);
});

test('a long number is checked as the number that it is', async () => {
  const { call, take } = await open();
  for (const json of [`{"ids":[${ID},1234567890123456790,1e999]}`, '{"id":9223372036854775807}', `{"kind":${ID}.0}`])
    expect(await take(json)).toMatchObject({ ok: true });
  for (const [json, problem] of [
    ['{"id":9223372036854775808}', 'id must be <= 9223372036854775807'],
    [`{"id":${ID}.5}`, 'id must be integer'],
    ['{"id":"12"}', 'id must be integer'],
    [`{"label":${ID}}`, 'label must be string'],
    [`{"ids":[${ID},${ID}]}`, 'ids must not have duplicate items'],
    ['{"kind":1234567890123456788}', `kind must be one of ${ID}, 1234567890123456790`],
  ] as const) {
    expect(errorOf(await take(json)).message).toContain(problem);
  }
  for (const any of [Infinity, [Number.NaN]])
    expect(errorOf(await call('demo__take', { any })).message).toMatch(/JSON has no (Infinity|NaN)/);
});

test('the approver and the call log see the digits that are sent', async () => {
  const { host } = await open();
  const asked: string[] = [];
  const ask = async ({ input }: { input: unknown }) => (asked.push(stringifyJson(input)), 'once' as const);
  expect(gotBy(await host.tools.call('demo__spend', parseJson(INPUT), { role: 'agent', approver: { ask } }))).toContain(
    INPUT,
  );
  expect(asked).toEqual([INPUT]);
  expect(stringifyJson((await host.calls.list())[0]?.input)).toBe(INPUT);
});

test("an adapter sends a model's digits, or has the model send them again where its SDK has rounded them", async () => {
  const { host } = await open();
  const openAi = await toOpenAiTools(host.tools);
  const { content } = await openAi.run({ id: 'a', function: { name: 'demo__take', arguments: INPUT } });
  expect(JSON.parse(content).got).toContain(INPUT);

  const anthropic = await toAnthropicTools(host.tools);
  expect(await anthropic.run({ id: 'b', name: 'demo__take', input: JSON.parse(`{"id":${ID}}`) })).toMatchObject({
    is_error: true,
    content: [{ text: expect.stringContaining('its digits in a string') }],
  });
  const { demo__take: take } = await toAiSdkTools(host.tools, (schema) => schema);
  expect(errorOf(await take!.execute(JSON.parse('{"any":[1e999]}'), {})).code).toBe('INPUT_INVALID');
  expect(gotBy(await take!.execute({ id: ID, amount: 6.02214076e23 }, {}))).toContain(
    `{"id":${ID},"amount":6.02214076e+23}`,
  );
});

test("a long number that is a setting's default, or that a script saves as state, keeps its digits", async () => {
  const { install, call } = await openHost();
  const config = [
    { key: 'CHAT', label: 'Chat', default: 'DIGITS' },
    { key: 'CURSOR', label: 'Cursor', required: false },
  ];
  const manifest = mosaelManifest({
    instance: { config },
    tools: { declare: [{ name: 'run', description: 'Runs.' }] },
  });
  await install({
    'mosael.plugin.json': JSON.stringify(manifest).replace('"DIGITS"', ID),
    'main.py': `import json, os
print(json.dumps({"ok": True, "output": {key: os.environ.get(key) for key in ["CHAT", "CURSOR"]}, "state": {"CURSOR": ${ID}}}))`,
  });
  await call('demo__run');
  expect(dataOf(await call('demo__run'))).toEqual({ CHAT: ID, CURSOR: ID });
});

describe('a workflow', () => {
  const source = (text: string) => ({ file: 'ids.yaml', text });

  test('passes the same digits on, as a number or as text, whichever the next tool takes', async () => {
    const { host, install } = await open('Python script');
    await install(await numberPlugin('module', 'module'));
    const text = `
      inputs: { typed: 1, given: , fallback: ${LONG_DECIMAL} }
      nodes:
        a: { tool: demo__find }
        b: { tool: demo__take, input: { id: {{a.output.id}}, any: {{a.output}}, labels: [{{a.output.id}}], label: "#{{a.output.id}}" } }
        c: { tool: demo__take, input: { id: ${ID}, kind: ${ID}, label: ${ID}, amount: 1e999, any: ${LONG_DECIMAL} } }
        d: { tool: demo__take, input: { any: [{{inputs.typed}}, {{inputs.given}}, {{inputs.fallback}}] } }
        e: { tool: module__take, input: { any: {{a.output.id}}, label: {{a.output.id}} } }`;
    const run = await host.workflows.run(source(text), { inputs: { typed: ID, given: BigInt(ID) as never } });
    const [a, b, c, d, e] = run.nodes;
    expect(a).toMatchObject({ outputs: { output: { id: ID } } });
    expect(gotBy(b)).toContain(`{"id":${ID},"any":${INPUT},"labels":["${ID}"],"label":"#${ID}"}`);
    expect(gotBy(c)).toContain(`{"id":${ID},"kind":${ID},"label":"${ID}","amount":1e999,"any":${LONG_DECIMAL}}`);
    expect(gotBy(d)).toContain(`{"any":[${ID},${ID},${LONG_DECIMAL}]}`);
    expect(gotBy(e)).toContain(`{"any":"${ID}","label":"${ID}"}`);

    const rounding = await host.workflows.run(source(`nodes: { a: { tool: module__take, input: { id: ${ID} } } }`));
    expect(rounding.nodes).toMatchObject([{ error: { message: expect.stringContaining('cannot hold that number') } }]);
  });

  test('that is resumed reads the same digits from the store', async () => {
    const { host, home } = await open();
    const text = `
      inputs: { n: ${ID} }
      nodes:
        a: { tool: demo__find }
        b: { tool: demo__take, input: { any: [{{a.output}}, {{inputs.n}}, 1e999] } }`;
    const stop = new AbortController();
    const { id, status } = await host.workflows.run(source(text), {
      signal: stop.signal,
      onEvent: (event) => event.type === 'node' && event.node.status === 'succeeded' && stop.abort(),
    });
    expect(status).toBe('cancelled');
    const { nodes } = await (await openHost({ home })).host.workflows.resume(id);
    expect(gotBy(nodes[1])).toContain(`{"any":[${INPUT},${ID},1e999]}`);
  });
});
