import { deferred, failure, stringifyJson, success, type ToolResult } from '@plugyard/core';
import { type Run, type RunEvent, type RunStore, resumeWorkflow, runWorkflow } from '@plugyard/workflow';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { node, toolbox } from './support.ts';

const statuses = (run: Run) => Object.fromEntries(run.nodes.map(({ id, status }) => [id, status]));

describe('values', () => {
  test('keep their type as a whole reference, become text inside text, and are expanded once', async () => {
    const { check, calls, options } = toolbox({
      echo: {},
      give: { run: () => success({ list: [1, { on: true }], none: null, trick: '{{a}} $&' }) },
    });
    const input = {
      whole: ' {{a.output.list}} ',
      deep: [{ on: '{{a.output.list.1.on}}' }],
      text: '{{a.output.list}}|{{a.output.none}}|{{a.output.trick}}',
    };
    await runWorkflow(await check({ nodes: { b: node('echo', input), a: node('give') } }), options);
    expect(calls[1]?.[1]).toEqual({
      whole: [1, { on: true }],
      deep: [{ on: true }],
      text: '[1,{"on":true}]||{{a}} $&',
    });
  });

  test('that are long numbers reach the tools of a program as text, unless it asks for exact ones', async () => {
    const { check, calls, options } = toolbox({ echo: {}, give: { run: () => success('{"id": 1e999}') } });
    const workflow = await check(`nodes:
      a: { tool: dev_kit__give }
      b: { tool: dev_kit__echo, input: { ids: [1234567890123456789, {{a.output.id}}] } }`);
    await runWorkflow(workflow, options);
    expect(calls[1]?.[1]).toEqual({ ids: ['1234567890123456789', '1e999'] });
    await runWorkflow(workflow, { ...options, caller: { role: 'owner', exactNumbers: true } });
    expect(stringifyJson(calls[3]?.[1])).toBe('{"ids":[1234567890123456789,1e999]}');
  });

  test.each<[ToolResult, string[] | undefined, object]>([
    [success({ a: 1 }), undefined, { output: { a: 1 } }],
    [success('{"a":1}'), undefined, { output: { a: 1 } }],
    [success('[1]'), undefined, { output: '[1]' }],
    [
      success({ a: 0, dropped: 1, asset_id: 'x' }),
      ['a', 'constructor', 'artifact'],
      { a: 0, constructor: null, artifact: 'x' },
    ],
  ])('are taken from %j with the outputs %j', async (result, outputs, expected) => {
    const { check, options } = toolbox({ give: { run: () => result, node: { outputs } } });
    const { nodes } = await runWorkflow(await check({ nodes: { a: node('give') } }), options);
    expect(nodes).toEqual([{ id: 'a', status: 'succeeded', outputs: expected, durationMs: expect.any(Number) }]);
  });

  test('are fitted to the types that the tool takes', async () => {
    const types = { id: 'string', size: 'integer', blank: 'number', text: 'string', none: 'string' };
    const properties = Object.fromEntries(Object.entries(types).map(([key, type]) => [key, { type }]));
    const { check, calls, options } = toolbox({
      give: { run: () => success({ id: 7, size: '12', blank: '', text: '', none: null }) },
      take: { inputSchema: { properties } },
    });
    const input = Object.fromEntries(Object.keys(types).map((key) => [key, `{{a.output.${key}}}`]));
    await runWorkflow(await check({ nodes: { a: node('give'), b: node('take', input) } }), options);
    expect(calls[1]?.[1]).toStrictEqual({ id: '7', size: 12, text: '' });
  });

  test.each(['nme', 'constructor', 'name.length', 'list.length', 'list.1'])(
    'that are not there, like %s, fail the node before its call',
    async (path) => {
      const { check, calls, options } = toolbox();
      const run = await runWorkflow(
        await check({
          nodes: { a: node('echo', { name: 'x', list: [1] }), b: node('echo', { x: `{{a.output.${path}}}` }) },
        }),
        options,
      );
      expect(run.nodes[1]).toMatchObject({
        status: 'failed',
        error: { issues: [{ file: 'flow.yaml', field: 'nodes.b.input', message: expect.stringContaining(path) }] },
      });
      expect(calls).toHaveLength(1);
    },
  );

  test('may be named like members of every object', async () => {
    const { check, calls, options } = toolbox();
    const workflow = await check(`nodes:
      __proto__: { tool: dev_kit__echo, input: { __proto__: 1 } }
      constructor: { tool: dev_kit__echo, input: { toString: {{__proto__.output.__proto__}} } }`);
    await runWorkflow(workflow, options);
    expect(JSON.stringify(calls[1]?.[1])).toBe('{"toString":1}');
  });
});

test('inputs take their defaults and types, and wrong ones stop the run before it starts', async () => {
  const { check, calls, options } = toolbox();
  const workflow = await check({
    inputs: { path: null, limit: 10, note: 'hi' },
    nodes: { a: node('echo', { all: '{{inputs}}' }) },
  });
  await expect(runWorkflow(workflow, { ...options, inputs: { pth: 'x', limit: 'many' } })).rejects.toMatchObject({
    code: 'INPUT_INVALID',
    message: expect.stringMatching(/Did you mean "path".*"limit" must be a number.*"path" needs a value/),
  });
  await runWorkflow(workflow, { ...options, inputs: { path: '5', limit: '5' } });
  expect(calls).toEqual([['echo', { all: { path: '5', limit: 5, note: 'hi' } }]]);
});

test('independent nodes run side by side, up to the bound', async () => {
  const gate = deferred<ToolResult>();
  const { check, calls, options } = toolbox({ wait: { run: () => gate.promise } });
  const running = runWorkflow(await check({ nodes: { a: node('wait'), b: node('wait'), c: node('wait') } }), {
    ...options,
    concurrency: 2,
  });
  await new Promise(setImmediate);
  expect(calls).toHaveLength(2);
  gate.resolve(success('done'));
  expect((await running).status).toBe('succeeded');
});

test("events tell of each step, and calls are made in the caller's name", async () => {
  const { check, options } = toolbox({
    slow: { run: (_, { role, onProgress }) => (onProgress?.({ fraction: 0.5 }), success(role)) },
  });
  const events: RunEvent[] = [];
  await runWorkflow(await check({ nodes: { a: node('slow') } }), {
    ...options,
    id: 'mine',
    onEvent: (event) => events.push(event),
  });
  expect(events).toMatchObject([
    { type: 'start', run: { id: 'mine' } },
    { type: 'node', node: { id: 'a', status: 'running' } },
    { type: 'progress', nodeId: 'a', progress: { fraction: 0.5 } },
    { type: 'node', node: { status: 'succeeded', outputs: { output: 'owner' } } },
  ]);
});

describe('resuming', () => {
  test('after a failure keeps what was in flight, and repeats only what failed', async () => {
    let isDown = true;
    const { check, calls, options } = toolbox({
      echo: {},
      slow: { run: () => new Promise((resolve) => setImmediate(() => resolve(success('kept')))) },
      flaky: { run: () => (isDown ? failure('TOOL_FAILED', 'Down.') : success('up')) },
    });
    const workflow = await check({
      nodes: { a: node('slow'), b: node('flaky'), c: node('echo', { got: '{{a.output}}' }) },
    });
    const failed = await runWorkflow(workflow, options);
    expect([failed.status, statuses(failed)]).toEqual(['failed', { a: 'succeeded', b: 'failed' }]);
    isDown = false;
    expect((await resumeWorkflow(failed.id, options)).status).toBe('succeeded');
    await resumeWorkflow(failed.id, options);
    expect(calls.slice(2)).toEqual([
      ['flaky', {}],
      ['echo', { got: 'kept' }],
    ]);
  });

  test.each([
    ['cancel', true],
    ['cancel', false],
    ['crash', true],
    ['crash', false],
  ])('after a %s repeats the node in flight unasked only if it is read-only (%s)', async (how, readOnly) => {
    const called = deferred();
    const { check, calls, options } = toolbox({
      echo: {},
      send: {
        readOnly,
        run: (_, { signal }) => {
          if (calls.length > 2) return success('sent');
          called.resolve();
          return new Promise((resolve) =>
            signal?.addEventListener('abort', () => resolve(failure('CANCELLED', 'Cancelled.'))),
          );
        },
      },
    });
    const cancel = new AbortController();
    const first = runWorkflow(await check({ nodes: { a: node('echo'), b: node('send', {}, ['a']) } }), {
      ...options,
      id: 'r',
      signal: cancel.signal,
    });
    await called.promise;
    // To the store, a crash is a run that is never heard of again.
    if (how === 'cancel') {
      cancel.abort();
      expect(await first).toMatchObject({
        status: 'cancelled',
        nodes: [{ status: 'succeeded' }, { status: 'interrupted' }],
      });
    }
    if (!readOnly) {
      await expect(resumeWorkflow('r', options)).rejects.toMatchObject({
        code: 'CONSENT_REQUIRED',
        message: expect.stringContaining('b (dev_kit__send)'),
      });
    }
    expect((await resumeWorkflow('r', { ...options, repeatInterrupted: !readOnly })).status).toBe('succeeded');
    expect(calls.map(([tool]) => tool)).toEqual(['echo', 'send', 'send']);
  });

  test('needs no consent for a node that a cancel reached before its call', async () => {
    const { check, calls, options } = toolbox();
    const cancel = new AbortController();
    const onEvent = ({ type }: RunEvent) => type === 'node' && cancel.abort();
    const run = await runWorkflow(await check({ nodes: { a: node('echo') } }), {
      ...options,
      signal: cancel.signal,
      onEvent,
    });
    expect([run.status, calls]).toEqual(['cancelled', []]);
    expect((await resumeWorkflow(run.id, options)).status).toBe('succeeded');
  });

  test('an unknown run says so', async () => {
    await expect(resumeWorkflow('gone', toolbox().options)).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  test('until the end lets each node of any graph succeed once, after all it needs', async () => {
    const graphs = fc.array(fc.record({ needs: fc.array(fc.nat(), { maxLength: 3 }), failures: fc.nat(2) }), {
      minLength: 1,
      maxLength: 15,
    });
    const property = fc.asyncProperty(graphs, fc.integer({ min: 1, max: 4 }), async (graph, concurrency) => {
      const needsOf = graph.map(({ needs }, n) => (n === 0 ? [] : needs.map((need) => need % n)));
      const failuresLeft = graph.map(({ failures }) => failures);
      const done: number[] = [];
      const { check, options } = toolbox({
        step: {
          run: (input) => {
            const n = Number(input.n);
            expect(done).toEqual(expect.arrayContaining(needsOf[n]!));
            return failuresLeft[n]!-- > 0 ? failure('TOOL_FAILED', 'Not yet.') : success(done.push(n));
          },
        },
      });
      const nodes = needsOf.map((needs, n) => [
        `n${n}`,
        node(
          'step',
          { n },
          needs.map((need) => `n${need}`),
        ),
      ]);
      let run = await runWorkflow(await check({ nodes: Object.fromEntries(nodes.reverse()) }), {
        ...options,
        concurrency,
      });
      while (run.status === 'failed') run = await resumeWorkflow(run.id, { ...options, concurrency });
      expect(done.toSorted((a, b) => a - b)).toEqual([...graph.keys()]);
    });
    await fc.assert(property);
  });
});

test('no tool is called unless its start could be saved', async () => {
  const { check, calls, options } = toolbox();
  const store: RunStore = { ...options.store, saveNode: () => Promise.reject(new Error('Disk full.')) };
  await expect(runWorkflow(await check({ nodes: { a: node('echo') } }), { ...options, store })).rejects.toThrow(
    'Disk full.',
  );
  expect(calls).toEqual([]);
});

test('a listener that throws loses no result', async () => {
  const { check, options } = toolbox();
  const onEvent = ({ type }: RunEvent) => {
    if (type === 'node') throw new Error('Broken pipe.');
  };
  const workflow = await check({ nodes: { a: node('echo'), b: node('echo', {}, ['a']) } });
  await expect(runWorkflow(workflow, { ...options, id: 'r', onEvent })).rejects.toThrow('Broken pipe.');
  expect(await options.store.load('r')).toMatchObject({ status: 'failed', nodes: [{ id: 'a', status: 'succeeded' }] });
});

test('a chain of 10,000 nodes runs with two writes a node, and is refused as a ring', async () => {
  const { check, issues, options } = toolbox();
  const chain = (first: string) =>
    `nodes:\n${Array.from({ length: 10_000 }, (_, n) => `  n${n}: { tool: dev_kit__echo, input: { v: "${n === 0 ? first : `{{n${n - 1}.output.v}}`}" } }`).join('\n')}`;
  const writes: string[] = [];
  const store: RunStore = { ...options.store, saveNode: (_, { id }) => void writes.push(id) };
  const run = await runWorkflow(await check(chain('start')), { ...options, store });
  expect([run.nodes.at(-1), writes.length]).toMatchObject([{ outputs: { output: { v: 'start' } } }, 20_000]);
  expect(await issues(chain('{{n9999}}'))).toMatchObject([{ message: expect.stringContaining('n0 → n9999 → n9998') }]);
});
