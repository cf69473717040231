import { deferred } from '@plugyard/core';
import type { ApprovalDecision, Caller } from '@plugyard/host';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openHost } from '../../../test/support/host.ts';
import { errorOf, openProbe, probeFiles } from './probe-plugins.ts';

const ECHO = { op: 'echo' };
const answering = (decision: ApprovalDecision): Caller => ({ role: 'agent', approver: { ask: async () => decision } });

/** A call that has reached the owner, who has not answered yet. */
async function waitingCall() {
  const clock = fakeClock();
  const probe = await openProbe('thread', { host: { clock } });
  const [asked, decision, cancel] = [deferred<AbortSignal>(), deferred<ApprovalDecision>(), new AbortController()];
  const approver = { ask: (_: unknown, signal: AbortSignal) => (asked.resolve(signal), decision.promise) };
  const result = probe.host.tools.call('demo__act', ECHO, { role: 'agent', approver, signal: cancel.signal });
  return { ...probe, clock, cancel, result, question: await asked.promise, answer: decision.resolve };
}

test('with nobody to ask, an agent gets only the read-only tools, and the owner all', async () => {
  const { host, call } = await openProbe('thread');
  expect(errorOf(await host.tools.call('demo__act', ECHO))).toMatchObject({
    code: 'APPROVAL_DENIED',
    remedy: { action: 'set-tool', tool: 'demo__act', position: 'allow' },
  });
  expect(await host.tools.call('demo__look', ECHO)).toMatchObject({ ok: true });
  expect(await call('demo__act', ECHO)).toMatchObject({ ok: true });
});

test('"once" covers one call, and "always" lasts across hosts until it is undone', async () => {
  const { host, home } = await openProbe('thread');
  const isRun = async (decision: ApprovalDecision, on = host) =>
    (await on.tools.call('demo__act', ECHO, answering(decision))).ok;
  expect([await isRun('once'), await isRun('deny'), await isRun('always')]).toEqual([true, false, true]);
  const later = (await openHost({ home })).host;
  expect(await isRun('deny', later)).toBe(true);
  expect(await later.tools.set('demo__act', 'ask')).toMatchObject({ asksFirst: true });
  expect(await isRun('deny')).toBe(false);
});

test('an approver that fails, or answers nonsense, has said no', async () => {
  const { host } = await openProbe('thread');
  for (const ask of [() => Promise.reject(new Error('no terminal')), async () => 'yes' as never]) {
    const result = await host.tools.call('demo__act', ECHO, { role: 'agent', approver: { ask } });
    expect(errorOf(result).code).toBe('APPROVAL_DENIED');
  }
});

test('what was approved is what runs, whatever becomes of the objects', async () => {
  const { host } = await openProbe('thread');
  const input = { op: 'echo', count: 1 };
  const ask = async (request: any) => {
    input.count = request.input.count = 2;
    request.tool.effects = 'none';
    return 'once' as const;
  };
  expect(await host.tools.call('demo__act', input, { role: 'agent', approver: { ask } })).toMatchObject({
    data: { count: 1 },
  });
  expect(await host.tools.get('demo__act')).toMatchObject({ asksFirst: true });
});

test('two minutes of silence is no, and a late answer changes nothing', async () => {
  const { host, clock, question, result, answer } = await waitingCall();
  clock.advance(119_999);
  expect(question.aborted).toBe(false);
  clock.advance(1);
  expect(errorOf(await result).message).toContain('no answer in 2 minutes');
  answer('always');
  expect(await host.tools.get('demo__act')).toMatchObject({ asksFirst: true });
});

test('cancelling the call withdraws the question', async () => {
  const { clock, cancel, question, result } = await waitingCall();
  cancel.abort();
  expect([errorOf(await result).code, question.aborted, clock.pending()]).toEqual(['CANCELLED', true, []]);
});

test('closing the host withdraws the question', async () => {
  const { host, question, result } = await waitingCall();
  await host.close();
  expect([errorOf(await result).code, question.aborted]).toEqual(['PLUGIN_STOPPED', true]);
});

type Waiting = Awaited<ReturnType<typeof waitingCall>>;

test.each<[string, (waiting: Waiting) => Promise<unknown>, string]>([
  ['switched off', ({ host }) => host.tools.set('demo__act', 'off'), 'NOT_ALLOWED'],
  ['turned off', ({ host }) => host.plugins.disable('demo'), 'PLUGIN_DISABLED'],
  ['uninstalled', ({ host }) => host.plugins.uninstall('demo'), 'NOT_FOUND'],
  ['updated', async ({ install }) => install(await probeFiles('thread', { lib: 2 })), 'APPROVAL_DENIED'],
])('a yes runs nothing that was %s meanwhile', async (_, change, code) => {
  const waiting = await waitingCall();
  await change(waiting);
  waiting.answer('once');
  expect(errorOf(await waiting.result).code).toBe(code);
});

test('a late "always" does not pass to the next plugin with that id', async () => {
  const { host, install, answer, result } = await waitingCall();
  await host.plugins.uninstall('demo');
  answer('always');
  await result;
  await install(await probeFiles('thread', { lib: 2 }));
  expect(await host.tools.get('demo__act')).toMatchObject({ asksFirst: true });
});

test('the log shows the wait, and then who answered', async () => {
  const { host, answer, result } = await waitingCall();
  expect(await host.calls.list()).toMatchObject([{ status: 'waiting' }]);
  answer('always');
  await result;
  await host.tools.call('demo__act', ECHO);
  await host.tools.set('demo__act', 'ask');
  await host.tools.call('demo__act', ECHO, {
    role: 'agent',
    approver: { ask: async () => ({ decision: 'deny', by: 'Ada' }) },
  });

  const [denied, allowed, approved] = await host.calls.list();
  expect(approved).toMatchObject({ status: 'succeeded', answeredBy: 'approver' });
  expect(allowed).toMatchObject({ status: 'succeeded', alwaysAllowed: true });
  expect(denied).toMatchObject({ status: 'denied', answeredBy: 'Ada' });
  expect(denied).not.toHaveProperty('durationMs');
  expect(await host.calls.list({ failed: true })).toEqual([]);
  expect(await host.browse.activity({})).toMatchObject({ calls: 3, failed: 0 });
});

test("the wait for an answer is not part of the call's duration", async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { host, answer, result } = await waitingCall();
  vi.advanceTimersByTime(90_000);
  answer('once');
  await result;
  expect(await host.calls.list()).toMatchObject([{ waitedMs: 90_000, durationMs: 0 }]);
});

test('the log credits nobody with silence, or with a call that was cancelled while it waited', async () => {
  const [silent, cancelled] = [await waitingCall(), await waitingCall()];
  silent.clock.advance(120_000);
  cancelled.cancel.abort();
  await Promise.all([silent.result, cancelled.result]);
  const calls = [...(await silent.host.calls.list()), ...(await cancelled.host.calls.list())];
  expect(calls.map(({ status, answeredBy, durationMs }) => [status, answeredBy, durationMs])).toEqual([
    ['denied', undefined, undefined],
    ['failed', undefined, undefined],
  ]);
});
