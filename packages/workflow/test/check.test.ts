import { parseJson } from '@plugyard/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { node, toolbox } from './support.ts';

const text = { type: 'string' };
const { check, issues } = toolbox({
  echo: {},
  pull: {
    inputSchema: {
      type: 'object',
      required: ['path'],
      properties: {
        path: text,
        limit: { type: 'integer' },
        mode: { enum: ['copy', 'move'] },
        tags: { type: 'array', items: text },
      },
    },
    node: { label: 'Pull a file', outputs: ['asset_id', 'asset_name'] },
  },
  list: {
    outputSchema: {
      type: 'object',
      properties: { files: { type: 'array', items: { type: 'object', properties: { name: text } } } },
    },
  },
});

const SAMPLE = `# Fetch, then report.
name: Fetch
inputs:
  path: /照片/a b.png
nodes:
  get:
    tool: dev.kit__pull
    input:
      path: {{inputs.path}}
  tell:
    tool: plugin.dev.kit.echo
    input: { id: {{ get.asset_id }}, text: "Got {{get.asset_name}}" }
  last:
    tool: dev_kit__echo
    needs: tell
`;

test('a workflow becomes plain JSON, with tools named in any of three ways and references quoted or not', async () => {
  const workflow = await check(SAMPLE);
  expect(workflow).toMatchObject({
    name: 'Fetch',
    inputs: { path: '/照片/a b.png' },
    nodes: [
      {
        id: 'get',
        line: 6,
        tool: 'dev_kit__pull',
        label: 'Pull a file',
        input: { path: '{{inputs.path}}' },
        needs: [],
      },
      { tool: 'dev_kit__echo', input: { id: '{{ get.asset_id }}' }, needs: ['get'] },
      { tool: 'dev_kit__echo', needs: ['tell'] },
    ],
  });
  expect(JSON.parse(JSON.stringify(workflow))).toStrictEqual(workflow);
});

test.each(['\r\n', '\r'])('a byte-order mark and %j line ends change nothing', async (lineEnd) => {
  expect(await check(Buffer.from(`\uFEFF${SAMPLE.replaceAll('\n', lineEnd)}`))).toEqual(await check(SAMPLE));
});

test('every problem is reported at once, at its line', async () => {
  const found = await issues(`inputs: { path: a }
nodes:
  one:
    tool: dev_kit__pul
  two:
    tool: dev_kit__pull
    input:
      pth: "{{inputs.pat}}"
      limit: many
      mode: Copy
  three:
    tool: dev_kit__echo
    need: two
    input:
      a: "{{twoo.asset_id}}"
      b: "{{two.assetid}} {{one.anything}}"
      c: "{{four.output}}"
  four: { tool: dev_kit__echo, needs: [three, tree] }
  one: { tool: dev_kit__echo }
`);
  expect(found.map(({ line, message, cure }) => `${line} ${message} ${cure}`)).toEqual([
    '4 There is no tool "dev_kit__pul". Did you mean "dev_kit__pull"?',
    '7 The tool needs "path". Give it a value.',
    '8 The tool takes no "pth" here. Did you mean "path"?',
    '8 In {{inputs.pat}}, inputs has no "pat". Did you mean "path"?',
    '9 The tool takes a whole number here. Change the value.',
    '10 "Copy" is not one of the tool\'s choices. Did you mean "copy"?',
    '11 This node waits for itself: three → four → three. Remove a reference or a "needs" on that path.',
    '13 "need" is not a key here. Did you mean "needs"?',
    '15 In {{twoo.asset_id}}, there is no node "twoo". Did you mean "two"?',
    '16 In {{two.assetid}}, two has no "assetid". Did you mean "asset_id"?',
    '18 There is no node "tree". Did you mean "three"?',
    '19 "one" is already on line 3. Rename or remove one.',
  ]);
  expect(found[2]).toMatchObject({ file: 'flow.yaml', column: 7, field: 'nodes.two.input.pth' });
});

test.each([
  ['{{ls.output.files.0.name}} {{ls}} {{any.output.a.b}} {{ not a reference }}', undefined],
  ['{{ls.files}}', 'write {{ls.output.files}}'],
  ['{{ls.output.file}}', 'Did you mean "files"?'],
  ['{{ls.output.files.name}}', 'Pick an item first'],
  ['{{ls.output.files.0.name.first}}', 'End the reference'],
  ['{{ls.output.files[0]}}', 'There are no expressions'],
  ['{{constructor.name}}', 'Use one of: ls, any'],
  ['{{inputs.path}}', 'Declare it'],
])('%s is held against what the node gives', async (value, cure) => {
  const found = await issues({
    nodes: { ls: node('list'), any: node('echo'), use: node('echo', { nested: [{ value }] }) },
  });
  expect(found.map((issue) => issue.cure)).toEqual(cure ? [expect.stringContaining(cure)] : []);
});

test('what looks like a number keeps its characters', async () => {
  const { nodes } = await check(`nodes:
  a: { tool: dev_kit__pull, input: { path: 1.10, limit: "5", tags: [true, 1e3] } }
  b: { tool: dev_kit__echo, input: { zip: 00501, id: 1234567890123456789, phone: +4712345678, country: no, day: 2027-01-02, n: 1.5 } }`);
  expect(nodes.map(({ input }) => input)).toEqual([
    { path: '1.10', limit: 5, tags: ['true', '1e3'] },
    {
      zip: '00501',
      id: parseJson('1234567890123456789'),
      phone: '+4712345678',
      country: 'no',
      day: '2027-01-02',
      n: 1.5,
    },
  ]);
});

test('a blank input is left out, and a null inside one is kept', async () => {
  const { nodes } = await check({ nodes: { a: node('echo', { blank: null, filter: { deleted: null } }) } });
  expect(nodes[0]?.input).toStrictEqual({ filter: { deleted: null } });
});

test('anchors and merges share an input', async () => {
  const { nodes } = await check(`nodes:
  a: { tool: &tool dev_kit__pull, input: &shared { path: a, limit: 1 } }
  b: { tool: *tool, input: { path: b, <<: *shared } }`);
  expect(nodes[1]?.input).toEqual({ path: 'b', limit: 1 });
});

const aliasBomb = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n');

test.each<[string, string | Uint8Array]>([
  ['no nodes', ''],
  ['its id as a key', 'nodes:\n  - tool: dev_kit__echo'],
  ['has no tool', 'nodes:\n  a:'],
  ['Did you mean "dev.kit__echo"?', 'nodes: { a: { tool: echo } }'],
  ['another id', 'nodes: { inputs: { tool: dev_kit__echo } }'],
  ['cannot be used in a reference', 'nodes: { a.b: { tool: dev_kit__echo } }'],
  ['a → a', 'nodes: { a: { tool: dev_kit__echo, needs: a } }'],
  ['in quotes', 'nodes:\n  a:\n    input:\n      path: {{b.name}}.txt'],
  ['in quotes', 'nodes:\n  a:\n    input: { path: /in/{{b.name}} }'],
  ['no-break space', 'name:\u00a0A\nnodes:'],
  ['tabs', 'nodes:\n\ta: 1'],
  ['second document', 'nodes:\n---\nnodes:'],
  ['starts with *', 'nodes: *.png'],
  ['UTF-8', Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le')],
  ['nested', 'nodes: &loop [*loop]'],
  ['aliases expand', `a0: &a0 ${'x'.repeat(1000)}\n${aliasBomb}`],
  ['larger than 10 MB', ' '.repeat(10_000_001)],
])('a broken file gets one issue that says: %s', async (advice, source) => {
  const found = await issues(source);
  expect(found.map(({ message, cure }) => `${message} ${cure}`)).toEqual([expect.stringContaining(advice)]);
});

test.for(['[', '{a: ', '[a: ', '- ', '? '])(
  'nesting by "%s" is refused before it can fill the stack',
  async (opener) => {
    for (const depth of [100, 2000, 50_000]) {
      expect(await issues(`name: deep\nnodes:\n  ${opener.repeat(depth)}`)).toMatchObject([
        { line: 3, message: expect.stringContaining('nested over 64 deep') },
      ]);
    }
  },
);

test('nesting up to the limit is read', async () => {
  const found = await issues(`${'['.repeat(64)}1${']'.repeat(64)}`);
  expect(found.map(({ message }) => message)).toEqual([expect.not.stringContaining('nested')]);
});

test('a file full of mistakes stops at a hundred', async () => {
  const nodes = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`n${n}`, node('gone')]));
  expect(await issues({ nodes })).toHaveLength(100);
});

test('any slip of the keyboard gives a workflow, or issues with a line and a cure', async () => {
  const slips = fc.string({ unit: fc.constantFrom(...'{}[],:"\'*&!?-|#< \n\t'.split('')), maxLength: 3 });
  const property = fc.asyncProperty(fc.nat(SAMPLE.length), fc.nat(4), slips, async (at, dropped, slip) => {
    const found = await issues(SAMPLE.slice(0, at) + slip + SAMPLE.slice(at + dropped));
    expect(found.filter(({ line, cure }) => !line || !cure)).toEqual([]);
  });
  await fc.assert(property, { numRuns: 1500 });
});
