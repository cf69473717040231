import { deferred, type OwnerQuestion } from '@plugyard/core';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ISOLATIONS, start, startEvaluator } from './start.ts';

const signal = new AbortController().signal;

describe.each(ISOLATIONS)('in a %s', (isolation) => {
  test('ctx gives the plugin its identity, settings and secrets, and cannot be changed', async () => {
    const { value, launch } = await startEvaluator({ isolation, settings: { unit: 'c' }, secrets: { KEY: 'k' } });
    expect(await value('return [ctx.apiVersion, ctx.mercuryVersion, ctx.plugin]')).toEqual([
      '1.3.0',
      '1.5.5',
      { id: 'demo', version: '1.0.0', dataDir: launch.dataDir },
    ]);
    expect(await value(`ctx.settings.all().unit = 'f'; return [ctx.settings.all(), ctx.secrets.get('KEY')]`)).toEqual([
      { unit: 'c' },
      'k',
    ]);
    expect(await value(`return typeof ctx.settings.get('constructor') + typeof ctx.secrets.get('PATH')`)).toBe(
      'undefinedundefined',
    );
    expect(await value('return [ctx, ctx.tools, ctx.log, ctx.plugin].every(Object.isFrozen)')).toBe(true);
  });

  test('any JSON reaches a tool and comes back unchanged', async () => {
    const { call } = await start(
      `export const activate = (ctx) => ctx.tools.register({ name: 'run', execute: (input) => input });`,
      { isolation },
    );
    await fc.assert(
      fc.asyncProperty(fc.json({ stringUnit: 'binary' }), async (json) => {
        const input = JSON.parse(`{"__proto__": ${json}, "lines": "a\\n\\u2028\\ud800"}`);
        expect(await call(input)).toMatchObject({ ok: true, text: JSON.stringify(input, null, 2) });
      }),
    );
  });

  test('ctx.log, console and descriptor 1 all reach the log', async () => {
    const { run, seen } = await startEvaluator({ isolation });
    await run(`ctx.log.debug('a'); console.log('b', 1); console.error('c'); ctx.log.info('d', { n: 1n })`);
    await run(`fs.writeSync(1, 'e\\n')`);
    await expect.poll(() => seen.logs).toEqual(['debug: a', 'info: b 1', 'warn: c', 'info: d { n: 1n }', 'info: e']);
  });

  test('output without a line feed is not lost', async () => {
    const { run, seen } = await startEvaluator({ isolation });
    await run(`process.stdout.write('half'); process.stdout.write(' a line')`);
    await expect.poll(() => seen.logs).toEqual(['info: half a line']);
  });

  test('a flood of log lines is dropped, and says so', async () => {
    const { value, seen } = await startEvaluator({ isolation });
    expect(await value(`for (let i = 0; i < 200000; i++) ctx.log.info('line'); return 'alive'`)).toBe('alive');
    expect(seen.logs.length).toBeLessThan(50_000);
    expect(seen.logs).toContainEqual(expect.stringContaining('dropped'));
  });
});

test('what a tool returns becomes text as the format says', async () => {
  const { run } = await startEvaluator();
  const texts = {
    '"plain"': 'plain',
    undefined: 'Done.',
    null: 'Done.',
    false: 'false',
    '{ ok: false }': '{\n  "ok": false\n}',
    '10n': '10',
    NaN: 'NaN',
    '() => 1': '() => 1',
    '{ rows: [2n ** 64n] }': '{\n  "rows": [\n    "18446744073709551616"\n  ]\n}',
    '((cycle) => (cycle.self = cycle))({})': expect.stringMatching(/cannot be written as JSON: .*circular.*'self'/s),
  };
  for (const [code, text] of Object.entries(texts))
    expect(await run(`return ${code}`)).toMatchObject({ ok: true, text });
});

test('whatever a tool throws is its own orderly error', async () => {
  const { value, seen } = await startEvaluator();
  const messages = { 'new Error("No city.")': 'No city.', '"text"': 'text', '{ n: 1 }': '{ n: 1 }', null: 'null' };
  for (const [code, message] of Object.entries(messages)) {
    expect(await value(`throw ${code}`)).toEqual({ code: 'TOOL_FAILED', message });
  }
  expect(await value(`return 'x'.repeat(65e6)`)).toMatchObject({ message: expect.stringContaining('64 MB') });
  expect(seen.faults).toEqual([]);
});

test('a bad registration throws at once and says why', async () => {
  const { value } = await startEvaluator();
  expect(await value(`ctx.tools.register({ name: 'other', execute() {} })`)).toMatchObject({
    hint: expect.stringContaining('contributes.tools'),
  });
  const symptoms = {
    [`tools.register({ name: 'extra' })`]: '`execute`',
    [`tools.register({ name: 'extra', execute() {}, inputSchema: { type: 'string' } })`]: '`inputSchema`',
    [`commands.register({ name: 'greet' })`]: '`run`',
    [`commands.register({ name: 'other', run() {} })`]: 'declares',
  };
  for (const [code, symptom] of Object.entries(symptoms)) {
    expect(await value(`ctx.${code}`)).toMatchObject({ message: expect.stringContaining(symptom) });
  }
});

test('a tool can be registered, replaced and withdrawn after activate', async () => {
  const { run, call, running, seen } = await startEvaluator();
  expect(seen.changes).toBe(0);
  await run(`globalThis.both = [1, 2].map((n) => ctx.tools.register({ name: 'extra', execute: () => n }))`);
  expect(seen.changes).toBe(1);
  expect((await running.listTools(signal))[1]).toEqual({
    name: 'extra',
    inputSchema: { type: 'object', properties: {} },
  });

  await run('both[0].dispose(); both[0].dispose()');
  expect(await call({}, { tool: 'extra' })).toMatchObject({ data: 2 });
  await run('both[1].dispose()');
  expect(await running.listTools(signal)).toHaveLength(1);
  expect(seen.changes).toBe(2);
});

test('a command gets its trimmed text and may reply many times, even after it has returned', async () => {
  const { running } = await start(`export const activate = (ctx) => ctx.commands.register({
    name: 'greet',
    async run(text, { reply }) {
      if (!text) throw new Error('Whom?');
      await reply(text);
      await reply('x'.repeat(9000));
      ctx.timers.setTimeout(() => reply('later'), 1);
    },
  });`);
  const replies: string[] = [];
  expect(running.commands?.list()).toEqual(['greet']);
  expect(await running.commands?.run('greet', ' a\nb ', (text) => replies.push(text))).toBeUndefined();
  await expect.poll(() => replies).toEqual(['a\nb', `${'x'.repeat(7999)}…`, 'later']);
  expect(await running.commands?.run('greet', '', () => {})).toEqual({ code: 'TOOL_FAILED', message: 'Whom?' });
});

test('a timer of 30 days or a disposed one does not fire, and an interval takes at least a second', async () => {
  const { value } = await startEvaluator();
  const fired = await value(`
    const fired = [];
    ctx.timers.setTimeout(() => fired.push('month'), 2592000000);
    ctx.timers.setInterval(() => fired.push('monthly'), 2592000000);
    ctx.timers.setTimeout(() => fired.push('disposed'), 0).dispose();
    ctx.timers.setTimeout(() => fired.push('negative'), -5);
    ctx.timers.setTimeout(() => fired.push('short'), 20);
    await new Promise((done) => ctx.timers.setInterval(() => fired.push('tick') === 4 && done(), 1));
    return fired;`);
  expect(fired).toEqual(['negative', 'short', 'tick', 'tick']);
});

describe('the owner and their models', () => {
  const manifest = { permissions: { askOwner: true, useModels: true } };
  const image = `{ mimeType: 'image/png', data: new Uint8Array([1, 2, 3]) }`;
  const ask = (more = '') => `return ctx.owner.ask({ title: 'Code', prompt: 'Which?', ${more} })`;
  const look = (more = '') => `return ctx.models.lookAt({ prompt: 'What?', image: ${image}, ${more} })`;

  test('are out of reach without their permissions', async () => {
    const { value } = await startEvaluator();
    expect(await value(ask())).toMatchObject({ hint: expect.stringContaining('"askOwner": true') });
    expect(await value(look())).toMatchObject({ hint: expect.stringContaining('"useModels": true') });
  });

  test('are unavailable when the host has neither', async () => {
    const { value } = await startEvaluator({ manifest });
    expect([await value(ask()), await value(look())]).toEqual([{ status: 'unavailable' }, 'Done.']);
  });

  test('get checked requests, and their answers reach the plugin', async () => {
    const questions: OwnerQuestion[] = [];
    const { value } = await startEvaluator({
      manifest,
      services: {
        askOwner: async (question) => ({ status: 'answered', answer: String(questions.push(question)) }),
        lookAt: async ({ prompt, image }) => ({ text: prompt + image.data, provider: 'openai', model: 'm' }),
      },
    });
    expect(await value(ask(`media: ${image}`))).toEqual({ status: 'answered', answer: '1' });
    expect(await value(ask(`link: 'javascript:1'`))).toMatchObject({ message: expect.stringContaining('`link`') });
    expect(await value(ask(`media: { mimeType: 'image/png', data: new Uint8Array(6e6) }`))).toMatchObject({
      message: '`media` is over 5 MiB.',
    });
    expect(questions).toEqual([
      { title: 'Code', prompt: 'Which?', answer: 'text', media: { mimeType: 'image/png', data: 'AQID' } },
    ]);
    expect(await value(look())).toEqual({ text: 'What?AQID', provider: 'openai', model: 'm' });
    expect(await value(look(`exclude: ['openai']`))).toBe('Done.');
  });

  test('an unanswered question can be cancelled, and expires', async () => {
    let asked = deferred<AbortSignal>();
    const askOwner = (_: OwnerQuestion, signal: AbortSignal) => new Promise<never>(() => asked.resolve(signal));
    const { value, run } = await startEvaluator({ manifest, services: { askOwner } });
    expect(await value(ask('signal: AbortSignal.timeout(1)'))).toEqual({ status: 'cancelled' });
    await expect.poll(async () => (await asked.promise).aborted).toBe(true);

    asked = deferred();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const result = run(ask('timeoutMinutes: 2'), { timeoutMs: 600_000 });
    await asked.promise;
    vi.advanceTimersByTime(120_000);
    expect(await result).toMatchObject({ data: { status: 'expired' } });
  });
});
