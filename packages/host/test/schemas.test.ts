import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { errorOf, openProbe } from './probe-plugins.ts';

const DRAFT_04 = 'http://json-schema.org/draft-04/schema#';
const DRAFT_06 = 'http://json-schema.org/draft-06/schema#';
const DRAFT_07 = 'http://json-schema.org/draft-07/schema#';
const DRAFT_2019 = 'https://json-schema.org/draft/2019-09/schema';
const text = { type: 'string' };
const object = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });

/** A server with one tool for each schema, under its key. */
async function serveSchemas(schemas: object) {
  const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
  const { host, call } = await openProbe('HTTP server', { tools });
  return {
    host,
    shown: async (name: string | number) => (await host.tools.get(`demo__${name}`)).inputSchema,
    /** What is wrong with the input, or undefined if the tool ran. */
    problem: async (name: string | number, input: object) => {
      const result = await call(`demo__${name}`, input);
      return result.ok ? undefined : errorOf(result).message;
    },
  };
}

describe('the branches at the top of a schema', () => {
  const verb = (name: string, fields: object = {}, more: object = {}) =>
    object({ verb: { const: name }, ...fields }, { required: ['verb', ...Object.keys(fields)], ...more });
  const closed = { additionalProperties: false };

  test('are all shown, through references too, with the fields that all of them require', async () => {
    const $defs = { add: verb('add', { list: text, item: text }, closed), wipe: verb('wipe', { list: text }, closed) };
    const { shown, problem } = await serveSchemas({
      verbs: {
        oneOf: [verb('show', { list: text }, closed), { $ref: '#/$defs/add' }, { $ref: '#/$defs/wipe' }],
        $defs,
      },
      open: { anyOf: [verb('show'), verb('add', { item: text })] },
      all: { allOf: [{ $ref: '#/$defs/a~1b' }, object({ b: text }, { required: ['b'] })], $defs: { 'a/b': verb('x') } },
      ref: { $schema: DRAFT_07, $ref: '#/definitions/it', definitions: { it: verb('show') } },
    });
    const fields = { verb: { enum: ['show', 'add', 'wipe'] }, list: text, item: text };
    expect(await shown('verbs')).toEqual(object(fields, { required: ['verb', 'list'], $defs }));
    expect((await shown('open')).properties).toEqual({ verb: { enum: ['show', 'add'] }, item: { anyOf: [text, {}] } });
    expect(await shown('all')).toMatchObject(object({ verb: { const: 'x' }, b: text }, { required: ['verb', 'b'] }));
    expect(await shown('ref')).toMatchObject(verb('show'));
    expect(await problem('verbs', { verb: 'add', list: 'a' })).toContain('item is missing');
  });

  test('keep their types in a workflow', async () => {
    const { host } = await serveSchemas({
      open: { anyOf: [verb('show'), verb('add', { item: text, n: { type: 'integer' } })] },
    });
    const yaml =
      'inputs: { n: "2" }\nnodes: { a: { tool: demo__open, input: { verb: add, item: 5, n: {{inputs.n}} } } }';
    expect(await host.workflows.run({ file: 'a.yaml', text: yaml })).toMatchObject({ status: 'succeeded' });
  });

  test('may refer to themselves without end, or by an anchor', async () => {
    const { shown } = await serveSchemas({
      endless: object({ a: text }, { allOf: [{ $ref: '#' }, { $ref: '#' }] }),
      anchored: { anyOf: [object({ a: { ...text, $anchor: 'it' }, b: { $ref: '#it' } }, closed)] },
    });
    expect((await shown('endless')).properties).toEqual({ a: text });
    expect(await shown('anchored')).toEqual(object({ a: text, b: {} }));
  });
});

test('every caller is shown a schema that clients accept, and a sound one as it is', async () => {
  const sound = object({ 'x-mcp-header': text, a: { const: { 'x-mcp-header': 1 } } }, { required: [] });
  const { shown } = await serveSchemas({
    odd: object(
      { any: true, none: false, sent: { ...text, 'x-mcp-header': 'A b' } },
      { required: ['any', 5], $schema: 7, not: {} },
    ),
    sound,
  });
  expect(await shown('odd')).toEqual(object({ any: {}, sent: text }, { required: ['any'] }));
  expect(await shown('sound')).toEqual(sound);
});

test('a required field that has a default may be left out, wherever it is', async () => {
  const scale = { enum: ['css', 'device'], default: 'css' };
  const shot = object({ scale }, { required: ['scale'] });
  const mode = (name: string) =>
    object({ mode: { const: name, default: name }, [name]: text }, { required: ['mode', name] });
  const { host, problem } = await serveSchemas({
    shot,
    nested: object({ shots: { items: { $ref: '#/$defs/shot' } } }, { $defs: { shot }, required: ['shots'] }),
    referred: object({ scale: { $ref: '#/$defs/scale' } }, { $defs: { scale }, required: ['scale'] }),
    branch: object({ scale }, { allOf: [{ required: ['scale'] }] }),
    modes: { oneOf: [mode('a'), mode('b')] },
    either: object({ scale, size: { default: 1 } }, { oneOf: [{ required: ['scale'] }, { required: ['size'] }] }),
  });
  for (const name of ['shot', 'referred', 'branch']) expect(await problem(name, {})).toBeUndefined();
  expect(await problem('nested', { shots: [{}] })).toBeUndefined();
  expect(await problem('modes', { b: 'x' })).toBeUndefined();
  expect(await problem('either', { size: 2 })).toBeUndefined();
  expect(await problem('nested', {})).toContain('shots is missing');
  expect(await problem('shot', { scale: 'huge' })).toContain('scale must be one of "css", "device"');
  const yaml = 'nodes: { a: { tool: demo__shot }, b: { tool: demo__referred } }';
  expect(await host.workflows.run({ file: 'a.yaml', text: yaml })).toMatchObject({ status: 'succeeded' });
});

test('each dialect is checked as itself', async () => {
  const beside = { $ref: '#/definitions/any', ...text };
  const cases: [dialect: string | undefined, field: object, fits: unknown, misfits?: unknown][] = [
    [DRAFT_2019, { allOf: [{ properties: { a: true } }], unevaluatedProperties: false }, { a: 1 }, { b: 1 }],
    [DRAFT_2019, { items: [text], unevaluatedItems: false }, ['a'], ['a', 'b']],
    [DRAFT_2019, { contains: text, minContains: 0, dependentRequired: { a: ['b'] } }, [1], { a: 1 }],
    [DRAFT_2019, beside, 'a', 1],
    [DRAFT_07, beside, 1],
    [DRAFT_07, { unevaluatedProperties: false, if: text, else: { type: 'object' } }, { a: 1 }, 1],
    [DRAFT_06, { if: text, else: false, exclusiveMinimum: 0 }, 1, 0],
    [DRAFT_04, { id: 'field', minimum: 0, exclusiveMinimum: true, const: 5 }, 1, 0],
    [undefined, { multipleOf: 0.01 }, 0.07, 0.075],
  ];
  const { problem } = await serveSchemas(
    cases.map(([$schema, field]) => object({ field }, { $schema, definitions: { any: {} } })),
  );
  for (const [index, [, , fits, misfits]] of cases.entries()) {
    expect(await problem(index, { field: fits }), `case ${index}`).toBeUndefined();
    if (misfits !== undefined)
      expect(await problem(index, { field: misfits }), `case ${index}`).toContain('does not fit');
  }
});

test('a misspelt field gets a suggestion, and a field of the schema is never taken for one', async () => {
  const { problem } = await serveSchemas({
    move: object({ city: text, start_x: text }, { required: ['city', 'start_x'], anyOf: [object({ start_y: text })] }),
  });
  expect(await problem('move', { ctiy: 'Oslo', start_y: '1' })).toBe(
    'The input does not fit demo__move: city is missing; start_x is missing. Did you mean city instead of ctiy?',
  );
});

test('what a schema allows, its repair allows too, and so does the check', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const scalar = fc.constantFrom<unknown>(1, 2.5, 'x', 'y', null);
  const some = <T>(value: fc.Arbitrary<T>) => fc.dictionary(name, value, { noNullPrototype: true });
  const field = fc.oneof(
    fc.boolean(),
    fc.record({ type: fc.constantFrom('string', 'number', 'object') }),
    fc.record({ const: scalar, default: scalar }, { requiredKeys: ['const'] }),
    fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1 }) }),
    fc.record({ $ref: fc.constantFrom('#', '#/$defs/part', '#/oneOf/0', '#/anyOf/0/properties/a') }),
    fc.constantFrom({ not: { $ref: '#' } }, { properties: { a: text } }, { additionalProperties: false }),
  );
  const shape = (more: object = {}) =>
    fc.record(
      {
        properties: some(field),
        required: fc.uniqueArray(name, { maxLength: 1 }),
        additionalProperties: fc.constantFrom<unknown>(true, true, false, text),
        patternProperties: fc.constant({ '^c': {} }),
        ...more,
      },
      { requiredKeys: ['properties'] },
    );
  const branches = (branch: fc.Arbitrary<object>) =>
    fc.array(fc.oneof(branch, branch, fc.constant({ $ref: '#/$defs/part' })), { minLength: 1, maxLength: 3 });
  const branch = fc.oneof(shape(), shape(), shape({ anyOf: branches(shape()) }));
  const combinators = fc.dictionary(fc.constantFrom('oneOf', 'anyOf', 'allOf'), branches(branch), { maxKeys: 2 });
  const schema = fc
    .tuple(fc.oneof(fc.constant({}), shape({ unevaluatedProperties: fc.constant(false) })), combinators, shape())
    .map(([own, drawn, part]) => JSON.parse(JSON.stringify({ ...own, ...drawn, $defs: { part } })));

  const compile = (given: any) => new Ajv2020({ strict: false, validateSchema: false }).compile(given);
  const originals = fc.sample(schema, 300).flatMap((given) => {
    try {
      return [{ given, allows: compile(given) }];
    } catch {
      // It refers to a branch that it does not have.
      return [];
    }
  });
  const inputs = fc.sample(some(fc.oneof(scalar, scalar, some(scalar))), 300);
  const { shown, problem } = await serveSchemas(originals.map(({ given }) => given));
  let allowedCount = 0;
  for (const [index, { given, allows }] of originals.entries()) {
    const repaired = await shown(index);
    expect(Object.keys(repaired).filter((keyword) => keyword.endsWith('Of'))).toEqual([]);
    const allowed = inputs.filter((input) => allows(input));
    const stillAllows = compile(repaired);
    expect(
      allowed.filter((input) => !stillAllows(input)),
      JSON.stringify(given),
    ).toEqual([]);
    for (const input of allowed.slice(-1)) expect(await problem(index, input)).toBeUndefined();
    allowedCount += allowed.length;
  }
  expect(allowedCount).toBeGreaterThan(5000);
});
