import type { CallContext } from '@plugyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failed, handWritten, start } from './support.ts';

const FORM = `{ method: 'elicitation/create', params: { message: 'Name?', requestedSchema: {} } }`;

/** A client whose user gives its name to every form. */
function clientOf(name: string) {
  const ask = vi.fn(async () => ({ action: 'accept', content: { name } }));
  return { ask, context: { client: {}, capabilities: { elicitation: {} }, ask } satisfies CallContext };
}

/** A server of revision 2026-07-28, which may refuse `initialize` with any code. */
function stateless(setup: string) {
  return start(
    handWritten(`methods.initialize = () => { throw { code: -32602, message: 'No _meta.' } };
      methods['server/discover'] = () => ({ supportedVersions: ['2026-07-28'], capabilities: { tools: {} } });
      ${setup}`),
  );
}

test('a stateless server is asked again with its state, and its task is followed through a question, or cancelled', async () => {
  const { call, plugin } = await stateless(`
    tools.later = (_, { params }) => params.requestState ? text(params.requestState) : { resultType: 'input_required', requestState: 'kept' };
    tools.task = ({ taskId }) => ({ resultType: 'task', taskId });
    tools.ask = () => ({ resultType: 'input_required', inputRequests: { who: ${FORM} } });
    let answers;
    methods['tasks/update'] = ({ inputResponses }) => ((answers = inputResponses), {});
    methods['tasks/get'] = ({ taskId }) =>
      taskId === 'endless' ? { status: 'working', pollIntervalMs: 1 }
      : answers ? { status: 'completed', result: text(answers.who.content.name) }
      : { status: 'input_required', inputRequests: { who: ${FORM} } };`);
  expect(await call('later')).toEqual({ ok: true, text: 'kept' });
  expect(await call('task', { taskId: 't' })).toMatchObject(failed('NOT_ALLOWED', 'ask its user'));
  expect(await call('task', { taskId: 't' }, clientOf('Ada'))).toEqual({ ok: true, text: 'Ada' });

  expect(await call('task', { taskId: 'endless' }, { timeoutMs: 50 })).toMatchObject(failed('TIMED_OUT'));
  expect(((await call('received')) as any).data.received).toContainEqual(
    expect.objectContaining({ method: 'tasks/cancel', params: expect.objectContaining({ taskId: 'endless' }) }),
  );

  const silent = clientOf('Nobody');
  silent.ask.mockReturnValue(new Promise(() => {}));
  const unanswered = call('ask', {}, silent);
  await expect.poll(() => silent.ask).toHaveBeenCalled();
  await plugin.stop();
  expect(await unanswered).toMatchObject(failed('PLUGIN_STOPPED'));
});

test('an empty cursor leads to the next page, and a list that has expired is reported as changed', async () => {
  const { toolNames, seen } = await stateless(`methods['tools/list'] = ({ cursor }) =>
    cursor === undefined ? { tools: [{ name: 'a' }], nextCursor: '', ttlMs: 100_000 } : { tools: [null, { name: 'b' }] }`);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  expect(await toolNames()).toEqual(['a', 'b']);
  vi.advanceTimersByTime(99_000);
  expect(seen.changes).toBe(0);
  vi.advanceTimersByTime(1000);
  expect(seen.changes).toBe(1);
});

test("a question that could be either client's is held until one of them is ruled out, and stops the clock", async () => {
  const { call, seen } = await start(
    handWritten(`const held = [];
      tools.maybe = ({ asks, holds }, { id }) => {
        if (holds) return void held.push(id);
        if (!asks) return text('quiet');
        console.error('asking');
        send({ id: 'q' + id, ...${FORM} });
      };
      tools.release = () => (send({ id: held.pop(), result: text('released') }), text('done'));
      methods[undefined] = (_, { id, result }) => void send({ id: Number(id.slice(1)), result: text(result.content.name) });`),
  );
  const [ada, bob] = [clientOf('Ada'), clientOf('Bob')];
  // From now on the tool is taken for one that does not ask, so its calls run side by side.
  await call('maybe');
  await call('release');
  const holding = call('maybe', { holds: true }, bob);
  const asking = call('maybe', { asks: true }, ada);
  await expect.poll(() => seen.logs).toContain('debug: asking');
  await call('release');
  expect(await Promise.all([holding, asking])).toMatchObject([{ text: 'released' }, { text: 'Ada' }]);
  expect(bob.ask).not.toHaveBeenCalled();

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  bob.ask.mockImplementationOnce(async () => {
    vi.advanceTimersByTime(120_000);
    return { action: 'accept', content: { name: 'Slow Bob' } };
  });
  expect(await call('maybe', { asks: true }, bob)).toEqual({ ok: true, text: 'Slow Bob' });
});
