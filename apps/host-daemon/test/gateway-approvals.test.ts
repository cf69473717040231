import { deferred } from '@plugyard/core';
import { describe, expect, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { connectClient, rawHttp, WAYS } from './gateway-support.ts';
import { notes } from './plugins.ts';

const ACCEPT = { action: 'accept', content: {} };
const ALWAYS = { action: 'accept', content: { always: true } };

async function openNotes(options: Parameters<typeof openDaemon>[0] = {}) {
  const daemon = await openDaemon(options);
  const { api } = daemon;
  await daemon.install(notes());
  return {
    ...daemon,
    written: async () => ((await api.tools.call('notes__read', {}, { role: 'owner' })) as any).data.notes,
    logged: async () => (await api.calls.list({ tool: 'notes__write' })).map(({ status }) => status).reverse(),
    async pending() {
      await expect.poll(() => api.approvals.list()).toHaveLength(1);
      return (await api.approvals.list())[0]!.id;
    },
  };
}

async function openWithoutForms(way: (typeof WAYS)[number]) {
  const clock = fakeClock();
  const daemon = await openNotes({ clock });
  const { call } = await connectClient(way, daemon);
  const write = (text: string, more?: object) => call('notes__write', { text }, more);
  /** Makes a call that nobody answers in time, and gives its text. */
  async function leave(text: string, more?: object): Promise<string> {
    const result = write(text, more);
    await expect.poll(() => daemon.logged()).toContain('waiting');
    clock.advance(20_000);
    return (await result).content[0].text;
  }
  return { daemon, clock, write, leave };
}

test.each(WAYS)('the owner answers in a client of SDK %s, and each call runs and is logged once', async (way) => {
  const daemon = await openNotes();
  const answers = [ACCEPT, { action: 'decline' }, { action: 'cancel' }, ALWAYS];
  const onForm = vi.fn((_form: any) => answers.shift());
  const { call } = await connectClient(way, daemon, { onForm });
  for (const text of ['a\u202e', 'b', 'c', 'd', 'e']) await call('notes__write', { text });

  expect(await daemon.written()).toBe('a\u202ede');
  expect(await daemon.logged()).toEqual(['succeeded', 'denied', 'denied', 'succeeded', 'succeeded']);
  const calls = (await daemon.api.calls.list({ tool: 'notes__write' })).reverse();
  expect(calls.map(({ caller }) => caller)).toEqual(Array(5).fill('test'));
  expect(calls.map((it) => it.answeredBy ?? it.alwaysAllowed)).toEqual(['test', 'test', 'test', 'test', true]);
  expect(onForm).toHaveBeenCalledTimes(4);
  expect(onForm.mock.calls[0]![0].message).toMatch(/^Allow notes__write to run\?.*Write a note.*"a\\u202e"/s);
  expect(await daemon.api.approvals.list()).toEqual([]);
});

describe.each(['1.x over HTTP', '2.x over HTTP'] as const)('with SDK %s', (way) => {
  test('a token that shows forms may approve its own call, but not for always', async () => {
    const daemon = await openNotes();
    const { token } = await daemon.api.tokens.create('editor', { showsForms: true });
    const onForm = vi.fn((_form: any) => ALWAYS);
    await (await connectClient(way, daemon, { token, onForm })).call('notes__write', { text: 'a' });

    expect(await daemon.written()).toBe('a');
    expect(Object.keys(onForm.mock.calls[0]![0].requestedSchema.properties)).toEqual(['allow']);
    expect((await daemon.api.tools.get('notes__write')).asksFirst).toBe(true);
    expect(await daemon.api.calls.list({ tool: 'notes__write' })).toMatchObject([
      { caller: 'editor', answeredBy: 'editor' },
    ]);
    const unticked = () => ({ action: 'accept', content: { allow: false } });
    await (await connectClient(way, daemon, { token, onForm: unticked })).call('notes__write', { text: 'b' });
    expect(await daemon.written()).toBe('a');
  });

  test('any other token is never asked, and one that asks by itself is not asked again', async () => {
    const daemon = await openNotes();
    const onForm = vi.fn(() => ACCEPT);
    const write = async (text: string, scope: object) => {
      const { token } = await daemon.api.tokens.create(text, scope);
      return (await connectClient(way, daemon, { token, onForm })).call('notes__write', { text });
    };
    for (const scope of [{}, { plugins: ['notes'] }]) {
      const refused = write('plain', scope);
      await daemon.api.approvals.answer(await daemon.pending(), 'deny');
      expect((await refused).content[0].text).toMatch(/did not approve/);
    }
    expect((await write('reader', { readOnly: true })).content[0].text).toMatch(/not read-only/);
    await write('asker', { asksItself: true });

    expect(await daemon.api.calls.list({ limit: 1 })).toMatchObject([{ answeredBy: 'asker' }]);
    expect(await daemon.written()).toBe('asker');
    expect(onForm).not.toHaveBeenCalled();
  });

  test.each([
    ['once', { action: 'decline' }, 'a'],
    ['deny', ACCEPT, ''],
  ] as const)('the first answer wins when it is "%s" from elsewhere', async (decision, late, written) => {
    const daemon = await openNotes();
    const [shown, answered] = [deferred(), deferred<object>()];
    const onForm = () => (shown.resolve(), answered.promise);
    const result = (await connectClient(way, daemon, { onForm })).call('notes__write', { text: 'a' });
    await shown.promise;
    await daemon.api.approvals.answer(await daemon.pending(), decision);
    answered.resolve(late);

    expect(Boolean((await result).isError)).toBe(decision === 'deny');
    expect(await daemon.written()).toBe(written);
    expect(await daemon.logged()).toHaveLength(1);
  });

  test('a client that cannot ask learns where the call waits, and its repeat spends the yes once', async () => {
    const { daemon, write, leave } = await openWithoutForms(way);
    const values: number[] = [];
    const onprogress = ({ progress }: { progress: number }) => values.push(progress);
    expect(await leave('a', { onprogress })).toMatch(/Not run yet.*repeat this call.*plugyard approvals list/s);
    expect(values.length).toBeGreaterThan(0);
    const id = await daemon.pending();
    await leave('a');
    await daemon.api.approvals.answer(id, 'once');
    expect(await daemon.written()).toBe('');

    expect((await write('a')).isError).toBeUndefined();
    expect(await leave('a')).toMatch(/Not run yet/);
    expect(await daemon.written()).toBe('a');
    expect(await daemon.logged()).toEqual(['failed', 'failed', 'succeeded', 'failed']);
  });

  test('revoking a token withdraws the approval that it waits for', async () => {
    const daemon = await openNotes();
    const { token } = await daemon.api.tokens.create('editor');
    const result = (await connectClient(way, daemon, { token })).call('notes__write', { text: 'a' }).catch(() => 'cut');
    await daemon.pending();
    await daemon.api.tokens.revoke('editor');

    expect(await result).toBe('cut');
    await expect.poll(() => daemon.logged()).toEqual(['failed']);
    expect(await daemon.api.approvals.list()).toEqual([]);
  });
});

test('a form is taken back once the owner has answered elsewhere', async () => {
  const daemon = await openNotes();
  const shown = deferred<AbortSignal>();
  const onForm = (_: unknown, withdrawn: AbortSignal) => new Promise(() => shown.resolve(withdrawn));
  const result = (await connectClient('1.x over HTTP', daemon, { onForm })).call('notes__write', { text: 'a' });
  const withdrawn = await shown.promise;
  await daemon.api.approvals.answer(await daemon.pending(), 'once');
  await result;
  expect(withdrawn.aborted).toBe(true);
});

test('a client whose form fails has given no answer', async () => {
  const daemon = await openNotes();
  const onForm = vi.fn(() => Promise.reject(new Error('No window.')));
  const { call } = await connectClient('1.x over stdio', daemon, { onForm });
  const result = call('notes__write', { text: 'a' });
  await expect.poll(() => onForm.mock.settledResults).toMatchObject([{ type: 'rejected' }]);
  await call('notes__read');
  await daemon.api.approvals.answer(await daemon.pending(), 'once');
  await result;
  expect(await daemon.written()).toBe('a');
});

test('the state of a round trip is good once, for its own token, tool and input', async () => {
  const daemon = await openNotes();
  const owner = rawHttp(daemon);
  const other = rawHttp({ ...daemon, token: (await daemon.api.tokens.create('other')).token });
  const call = { name: 'notes__write', arguments: { text: 'a' } };
  const inputResponses = { approval: ACCEPT };

  const asked = (await owner.callStateless({ ...call, inputResponses })).result;
  expect(asked.resultType).toBe('input_required');
  const askedAgain = (await owner.callStateless({ ...call, requestState: asked.requestState })).result;
  expect(askedAgain.inputRequests).toEqual(asked.inputRequests);

  const retry = { ...call, inputResponses, requestState: askedAgain.requestState };
  const refused = { error: { code: -32602 } };
  expect(await owner.callStateless({ ...retry, requestState: asked.requestState })).toMatchObject(refused);
  expect(await owner.callStateless({ ...retry, requestState: 'made up' })).toMatchObject(refused);
  expect(await owner.callStateless({ ...retry, arguments: { text: 'b' } })).toMatchObject(refused);
  expect(await owner.callStateless({ ...retry, name: 'notes__read' })).toMatchObject(refused);
  expect(await other.callStateless(retry)).toMatchObject(refused);
  expect(await daemon.written()).toBe('');

  expect((await owner.callStateless(retry)).result.resultType).toBe('complete');
  expect(await owner.callStateless(retry)).toMatchObject(refused);
  expect(await daemon.written()).toBe('a');
  expect(await daemon.logged()).toEqual(['succeeded']);
});

test('a yes that comes after two minutes runs nothing, and the state expires in the end', async () => {
  const clock = fakeClock();
  const daemon = await openNotes({ clock });
  const { callStateless } = rawHttp(daemon);
  const call = { name: 'notes__write', arguments: { text: 'a' }, inputResponses: { approval: ACCEPT } };
  const [late, tooLate] = [(await callStateless(call)).result, (await callStateless(call)).result];

  clock.advance(120_000);
  const { result } = await callStateless({ ...call, requestState: late.requestState });
  expect(result.content[0].text).toMatch(/no answer/);
  clock.advance(13 * 60_000);
  expect((await callStateless({ ...call, requestState: tooLate.requestState })).error.message).toMatch(/expired/);
  expect(await daemon.written()).toBe('');
});

test("a client's own name is one short line, and it cannot replace the name of an issued token", async () => {
  const daemon = await openNotes();
  const callerOf = async (token: string, name: unknown) => {
    const http = rawHttp({ ...daemon, token });
    await http.callStateless({
      name: 'notes__read',
      _meta: { 'io.modelcontextprotocol/clientInfo': { name, version: '1' } },
    });
    return (await daemon.api.calls.list({ limit: 1 }))[0]!.caller;
  };
  expect(await callerOf(daemon.token, 'Visual Studio Code')).toBe('Visual Studio Code');
  expect(await callerOf(daemon.token, `a\`?\n**b** ${'c'.repeat(99)}`)).toBe(`a b ${'c'.repeat(29)}…`);
  expect(await callerOf(daemon.token, '')).toBe('MCP client');
  expect(await callerOf((await daemon.api.tokens.create('editor')).token, 'cli')).toBe('editor');
});

test('a held yes is for one caller and one input, and expires', async () => {
  const { daemon, clock, leave } = await openWithoutForms('2.x over HTTP');
  await leave('a');
  await daemon.api.approvals.answer(await daemon.pending(), 'once');
  expect(await leave('b')).toMatch(/Not run yet/);
  const other = { role: 'agent', id: 'other', approvalPatienceMs: 0 } as const;
  const refused = daemon.api.tools.call('notes__write', { text: 'a' }, other);
  await expect.poll(() => daemon.api.approvals.list()).toHaveLength(2);
  clock.advance(1);
  expect(await refused).toMatchObject({ error: { code: 'APPROVAL_PENDING' } });

  clock.advance(10 * 60_000);
  await expect.poll(() => daemon.api.approvals.list()).toEqual([]);
  expect(await leave('a')).toMatch(/Not run yet/);
  expect(await daemon.written()).toBe('');
});

test('a held no reaches the repeat, and a held "always" applies at once', async () => {
  const { daemon, write, leave } = await openWithoutForms('1.x over HTTP');
  await leave('a');
  await daemon.api.approvals.answer(await daemon.pending(), 'deny');
  expect((await write('a')).content[0].text).toMatch(/did not approve/);
  await leave('a');
  await daemon.api.approvals.answer(await daemon.pending(), 'always');
  expect((await daemon.api.tools.get('notes__write')).asksFirst).toBe(false);
  expect(await daemon.written()).toBe('');
});
