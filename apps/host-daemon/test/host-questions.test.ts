import { type Asker, askLineByLine, type OwnerQuestion, type PendingQuestion } from '@plugyard/core';
import { describe, expect, test, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { openHost } from '../../../test/support/host.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { lacksJail } from '../../../test/support/programs.ts';
import { localServer } from '../../../test/support/servers.ts';
import { openTerminal } from './chats.ts';
import { connectClient } from './gateway-support.ts';

const get = (host: string) => ({ code: `fetch('http://${host}/').then((it) => it.text())` });
const openWeb = async () =>
  routeToLoopback((await serve((_, response) => response.end('hello'))).port, { 'inside.example': ['10.0.0.1'] });

describe.skipIf(await lacksJail())('a host that a server has no grant for', () => {
  test('is put to the caller once, while the connection waits, and a yes opens public addresses only', async () => {
    const network = await openWeb();
    const { api } = await openDaemon({ network });
    await api.plugins.add(localServer('srv'));
    const asker = vi.fn<Asker>(async ({ host }) => ({ action: host === 'no.example' ? 'decline' : 'accept' }));
    const call = (input: object) => api.tools.call('srv__run', input, { role: 'owner', name: 'cli', asker });

    expect(await api.tools.call('srv__run', get('a.example'), { role: 'owner' })).toMatchObject({
      error: {
        hint: expect.stringContaining('a.example'),
        remedy: { action: 'grant', grant: { target: 'a.example' } },
      },
    });
    await call({ code: 'globalThis.state = 1' });
    for (const _ of [1, 2]) {
      expect(await call(get('a.example'))).toMatchObject({ text: '"hello"' });
      expect(await call(get('no.example'))).toMatchObject({ ok: false });
    }
    expect(await call(get('inside.example'))).toMatchObject({ error: { hint: expect.stringContaining('private') } });
    expect(asker.mock.calls.map(([{ host }]) => host)).toEqual(['a.example', 'no.example', 'inside.example']);
    expect(network.dialed).not.toContain('10.0.0.1:80');
    expect(await call({ code: 'globalThis.state' })).toMatchObject({ text: '1' });

    await call({ code: `void setTimeout(() => ${get('idle.example').code}.catch(() => {}), 1000)` });
    await expect.poll(async () => JSON.stringify((await api.plugins.info('srv')).refusals)).toContain('idle.example');
    expect(asker).toHaveBeenCalledTimes(3);

    await api.plugins.revoke('srv', { publicHosts: ['a.example'] });
    expect(await api.tools.call('srv__run', get('a.example'), { role: 'owner' })).toMatchObject({ ok: false });
    await api.plugins.grant('srv', { publicHosts: ['*'] });
    expect(await api.tools.call('srv__run', get('no.example'), { role: 'owner' })).toMatchObject({ ok: true });
  });

  test('waits for a listener, also after the server has given up, and for two minutes at most', async () => {
    const clock = fakeClock();
    const { host, call } = await openHost({ network: await openWeb(), clock });
    await host.plugins.add(localServer('srv'));
    host.subscribe(() => {}, ['question']);
    async function pending() {
      await expect.poll(() => host.questions.list()).toHaveLength(1);
      return (await host.questions.list())[0]!;
    }

    const impatient = call('srv__run', {
      code: `Promise.race([${get('a.example').code}, new Promise((_, no) => (globalThis.giveUp = no))])`,
    });
    const question = await pending();
    expect(question).toMatchObject({ kind: 'host', instance: 'srv', host: 'a.example' });
    await call('srv__run', { code: `giveUp(new Error('Too slow.'))` });
    await call('srv__run', { code: '0' });
    await host.questions.answer(question.id, { action: 'accept' });
    expect(await impatient).toMatchObject({ error: { hint: expect.stringContaining('Call it again') } });

    const unanswered = call('srv__run', get('b.example'));
    await pending();
    clock.advance(120_000);
    expect(await unanswered).toMatchObject({ error: { remedy: { grant: { target: 'b.example' } } } });
    expect((await host.plugins.info('srv')).permissions.granted).toContainEqual({
      kind: 'public-host',
      target: 'a.example',
    });
  });

  test("is asked about in an MCP client's form after the approval, unless its token shows no forms, and in a chat", async () => {
    const daemon = await openDaemon({ network: await openWeb() });
    await daemon.api.plugins.add(localServer('srv'));
    for (const way of ['1.x over HTTP', '2.x over HTTP'] as const) {
      const onForm = vi.fn((_form: any) => ({ action: 'accept', content: {} }));
      const host = `v${way[0]}.example`;
      const result = await (await connectClient(way, daemon, { onForm })).call('srv__run', get(host));
      expect(result.content).toEqual([{ type: 'text', text: '"hello"' }]);
      expect(onForm.mock.calls.map(([form]) => form.message)).toEqual([
        expect.stringMatching(/^Allow/),
        expect.stringContaining(host),
      ]);
    }
    const { token } = await daemon.api.tokens.create('editor', { asksItself: true });
    const onForm = vi.fn();
    const { call } = await connectClient('1.x over HTTP', daemon, { token, onForm });
    expect(JSON.stringify(await call('srv__run', get('c.example')))).toContain('--host c.example');
    expect(onForm).not.toHaveBeenCalled();

    const chat = await openTerminal(daemon.api);
    const calling = call('srv__run', get('c.example'));
    await chat.reply('Let srv reach c.example');
    await chat.write('yes');
    expect((await calling).content).toEqual([{ type: 'text', text: '"hello"' }]);
  });
});

test('a form is asked line by line, and a value that does not fit is asked for again', async () => {
  const properties = { size: { type: 'integer', maximum: 9 }, unit: { enum: ['c', 'f'] }, loud: { type: 'boolean' } };
  const question = { kind: 'form', instance: 'srv', message: 'Tell me.', schema: { properties, required: ['size'] } };
  const typed = ['done', '-', '10', '3', '-', 'No'];
  const askOwner = vi.fn(async (_question: OwnerQuestion) => ({ status: 'answered' as const, answer: typed.shift()! }));
  const answer = await askLineByLine(askOwner)(question as unknown as PendingQuestion, new AbortController().signal);
  expect(answer).toEqual({ action: 'accept', content: { size: 3, loud: false } });
  expect(askOwner.mock.calls[4]![0].prompt).toBe('unit (one of c, f; - skips it)');
});
