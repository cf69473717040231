import { deferred } from '@plugyard/core';
import type { ApprovalDecision, Caller } from '@plugyard/host';
import { describe, expect, test } from 'vitest';
import { OWNER } from '../../../test/support/host.ts';
import { errorOf, openProbe } from './probe-plugins.ts';

const object = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });

function doubledRefs(innermost: object) {
  const twice = (level: number) => ({ allOf: Array.from({ length: 2 }, () => ({ $ref: `#/$defs/d${level + 1}` })) });
  const levels = Array.from({ length: 40 }, (_, level) => [`d${level}`, twice(level)]);
  return { $ref: '#/$defs/d0', $defs: { ...Object.fromEntries(levels), d40: innermost } };
}

const SCHEMAS = {
  unique: object({ items: { uniqueItems: true }, id: { type: 'integer' } }),
  texts: object({ items: { items: { type: 'string' } } }),
  doubled: doubledRefs({ required: ['absent'] }),
  pattern: object({ text: { pattern: '^(a+)+$' } }),
};
const SLOW_TEXT = { text: `${'a'.repeat(60)}!` };

const openSchemas = () =>
  openProbe('HTTP server', { tools: Object.entries(SCHEMAS).map(([name, inputSchema]) => ({ name, inputSchema })) });

describe('checking input', () => {
  test('gives the right verdict on 100,000 unique objects, and names only the first of a million problems', async () => {
    const { call } = await openSchemas();
    const items = Array.from({ length: 100_000 }, (_, n) => ({ n }));
    const fitting = await call('demo__unique', { items, id: '9007199254740993' });
    expect(fitting.ok ? fitting.text : fitting.error.message).toBe('unique');
    expect(errorOf(await call('demo__unique', { items: [...items, { n: 7 }] })).message).toContain('duplicate items');
    expect(errorOf(await call('demo__texts', { items: Array(1e6).fill(1) })).message).toBe(
      'The input does not fit demo__texts: items.0 must be string.',
    );
  });

  test('refuses a check that has no end, and answers others meanwhile', async () => {
    const { host, call } = await openSchemas();
    const stop = new AbortController();
    const offender: Caller = { ...OWNER, id: 'offender', signal: stop.signal };
    let ended = 0;
    const doubled = host.tools.call('demo__doubled', {}, offender);
    const batch = Array.from({ length: 8 }, () =>
      host.tools.call('demo__pattern', SLOW_TEXT, offender).finally(() => ended++),
    );
    expect([await call('demo__pattern', { text: 'aaa' }), ended]).toMatchObject([{ ok: true }, 0]);
    expect(errorOf(await doubled).message).toMatch(/schema of demo__doubled takes (too long|over \d+ MB)/);
    stop.abort();
    expect((await Promise.all(batch)).map((result) => errorOf(result).code)).toContain('CANCELLED');
  });
});

test('each caller has its own share of the calls that wait for approval, in number and in size', async () => {
  const answer = deferred<ApprovalDecision>();
  let asked = 0;
  const { host } = await openProbe('thread', { host: { approver: { ask: () => (asked++, answer.promise) } } });
  const act = (id: string, text = '') => host.tools.call('demo__act', { op: 'start', text }, { role: 'agent', id });
  const refusal = async (id: string, text?: string) => {
    const { code, message } = errorOf(await act(id, text));
    return `${code} ${message}`;
  };

  const waiting = [act('large', 'x'.repeat(21e6))];
  await expect.poll(() => asked).toBe(1);
  expect(await refusal('large', 'x'.repeat(21e6))).toMatch(/^BUSY.*this client's.*40 MB of input/);
  waiting.push(...['a', 'b', 'c', 'd'].flatMap((id) => Array.from({ length: id === 'd' ? 49 : 50 }, () => act(id))));
  await expect.poll(() => asked).toBe(200);
  expect(await refusal('a')).toMatch(/^BUSY.*this client's.*50 calls/);
  expect(await refusal('d')).toMatch(/^BUSY.*all clients'.*200 calls/);
  waiting.push(act('newcomer'));
  await expect.poll(() => asked).toBe(201);

  answer.resolve('once');
  expect((await Promise.all(waiting)).filter(({ ok }) => !ok)).toEqual([]);
  expect(await act('a')).toMatchObject({ ok: true });
});
