import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mcpRuntime } from '@plugyard/mcp-supervisor';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { launchFor } from '../../../test/support/launch.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { failed, handWritten, never, start, startLaunch, stdioManifest } from './support.ts';

test('a server that does not read what it is sent is refused more', async () => {
  const { call } = await start(
    handWritten('tools.block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)'),
  );
  const send = (tool: string, text: string) => call(tool, { text }, { timeoutMs: 1 });
  await send('block', '');
  const large = 'x'.repeat(30e6);
  for (let count = 0; count < 4; count++)
    expect(await send('echo', large)).toMatchObject({ error: { code: 'TIMED_OUT' } });
  expect(await call('echo')).toMatchObject({
    error: { code: 'BUSY', message: expect.stringContaining('has not read') },
  });
});

describe('starting', () => {
  test('a Mercury server runs on our Node, in its package, and gets initialize first with ids from 1', async () => {
    const { call, launch } = await start(
      {
        'mercury-plugin.json': mercuryManifest({ server: { command: 'node', args: ['server.mjs'] } }),
        'server.mjs': handWritten('tools.where = () => text(process.cwd() + " " + process.version)')['server.mjs'],
      },
      { env: { PATH: '/nowhere' } },
    );
    expect(await call('where')).toEqual({ ok: true, text: `${launch.packageDir} ${process.version}` });
    expect(await call('received')).toMatchObject({
      data: {
        received: [{ id: 1, method: 'initialize' }, { method: 'notifications/initialized' }, { id: 2 }, { id: 4 }],
      },
    });
  });

  test("only a Mercury plugin is told Mercury's version", async () => {
    const files = handWritten(`let client;
      methods.initialize = ({ clientInfo }) => ((client = clientInfo), {});
      tools.version = () => text(client.name + ' ' + client.version)`);
    const manifest = mercuryManifest({ server: { command: 'node', args: ['server.mjs'] } });
    const mercury = await start({ 'mercury-plugin.json': manifest, 'server.mjs': files['server.mjs'] });
    const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
    expect(await mercury.call('version')).toMatchObject({ text: 'plugyard 1.5.5' });
    expect(await (await start(files)).call('version')).toMatchObject({ text: `plugyard ${version}` });
  });

  test.skipIf(process.platform === 'win32')('a packaged command is found in the package', async () => {
    const { launch } = await launchFor({
      'mercury-plugin.json': mercuryManifest({ server: { command: 'bin/server' } }),
      'bin/server': `#!/bin/sh\nread -r _; echo '{"id":1,"result":{}}'; read -r _; read -r _; echo '{"id":2,"result":{}}'`,
    });
    chmodSync(join(launch.packageDir, 'bin/server'), 0o755);
    expect(await (await startLaunch(launch)).call('any')).toEqual({ ok: true, text: 'Done.' });
  });

  test('a missing launcher is named, with the folders searched', async () => {
    const error = await start(stdioManifest('uvx', 'x'), { env: { PATH: '/nowhere' } }).catch((e) => e.toJSON());
    expect(error.code).toBe('COMMAND_NOT_FOUND');
    expect(JSON.stringify(error)).toMatch(/uvx.*\/nowhere/);
  });

  test('death before the handshake shows the exit code and stderr', async () => {
    await expect(
      start(handWritten(`console.error("Cannot find module './x'"); process.exit(1)`)),
    ).rejects.toMatchObject({
      code: 'PLUGIN_CRASHED',
      message: expect.stringMatching(/code 1.*Cannot find module '\.\/x'/s),
    });
  });

  test.each([
    ['CANCELLED', (controller: AbortController) => controller.abort()],
    ['TIMED_OUT', () => vi.advanceTimersByTime(30_000)],
  ])('a handshake that is never answered ends as %s, and so does the process', async (code, giveUp) => {
    const { launch } = await launchFor(handWritten('methods.initialize = tools.hang'));
    const spawn = vi.spyOn(launch.sandbox, 'spawn');
    const controller = new AbortController();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    launch.observer.log = (_, line) => line === 'hanging' && giveUp(controller);
    await expect(mcpRuntime.start(launch, controller.signal)).rejects.toMatchObject({ code });
    await expect((await spawn.mock.results[0]!.value).exited).resolves.toHaveProperty('description');
  });

  test.each([
    ['refuses ours', `{ throw { code: -32022, message: 'No.', data: { supported: ['2031-01-01'] } } }`],
    ['answers with it', `({ protocolVersion: '2031-01-01' })`],
  ])('a server on an unknown revision that %s gets a message naming both sides', async (_, body) => {
    await expect(start(handWritten(`methods.initialize = () => ${body}`))).rejects.toMatchObject({
      code: 'PROTOCOL_UNSUPPORTED',
      message: expect.stringMatching(/2031-01-01.*2025-11-25.*2026-07-28/),
    });
  });

  test('a server that knows neither handshake is tried once with each', async () => {
    const refuse = `methods.initialize = methods['server/discover'] = () => { throw { code: -32601, message: 'Unknown.' } }`;
    const { launch } = await launchFor(handWritten(refuse));
    const spawn = vi.spyOn(launch.sandbox, 'spawn');
    await expect(mcpRuntime.start(launch, never)).rejects.toMatchObject({ code: 'PROTOCOL_UNSUPPORTED' });
    expect(spawn).toHaveBeenCalledTimes(2);
  });

  test('a server that dies on the second handshake is a crash too', async () => {
    const setup = `methods.initialize = () => { throw { code: -32022 } }; methods['server/discover'] = () => process.exit(4)`;
    await expect(start(handWritten(setup))).rejects.toMatchObject(failed('PLUGIN_CRASHED', 'code 4').error);
  });

  test("another refusal of the handshake gives the server's reason", async () => {
    const starting = start(
      handWritten(`methods.initialize = () => { throw { code: -32000, message: 'No licence.' } }`),
    );
    await expect(starting).rejects.toMatchObject({
      code: 'START_FAILED',
      message: expect.stringContaining('No licence.'),
    });
  });
});

describe('the streams', () => {
  test('noise on stdout is logged and reported once, and stderr is logged', async () => {
    const noise = `console.log('loaded 3 settings\\n\\n{"level":30}\\n42'); console.error('ready')`;
    const { call, seen } = await start(handWritten(noise));
    expect(await call('echo', { text: 'hi' })).toEqual({ ok: true, text: 'hi' });
    expect(seen.findings).toEqual([
      {
        rule: 'stdout-noise',
        message: expect.stringContaining('loaded 3 settings'),
        hint: expect.stringContaining('stderr'),
      },
    ]);
    expect(seen.logs.filter((line) => line.startsWith('warn'))).toHaveLength(3);
    await expect.poll(() => seen.logs).toContain('debug: ready');
  });

  test('a flood on stderr blocks nothing', async () => {
    const { call } = await start(
      handWritten(
        `tools.flood = () => new Promise((done) => process.stderr.write('x'.repeat(262144), () => done(text('ok'))))`,
      ),
    );
    expect(await call('flood')).toEqual({ ok: true, text: 'ok' });
  });

  test('an answer survives a byte-order mark, CRLF, U+2028 and arriving byte by byte', async () => {
    const { call } = await start(
      handWritten(`tools.drip = async (_, { id }) => {
        for (const byte of Buffer.from('\\uFEFF' + JSON.stringify({ id, result: text('a\\u2028季🎉') }) + '\\r\\n')) {
          write(Buffer.of(byte));
          await new Promise((done) => setTimeout(done, 1));
        }
      }`),
    );
    expect(await call('drip')).toEqual({ ok: true, text: 'a\u2028季🎉' });
  });

  test.each([
    ['first', `{ jsonrpc: '2.0', id, result }`],
    ['last', `{ result, jsonrpc: '2.0', id }`],
  ])('an overlong answer with its id %s fails only its own call', async (_, message) => {
    const { call, seen } = await start(
      handWritten(
        `tools.huge = (_, { id }) => { const result = text('x'.repeat(64e6)); write(JSON.stringify(${message}) + '\\n'); }`,
      ),
    );
    const results = await Promise.all([call('huge'), call('echo', { text: 'next' })]);
    expect(results).toMatchObject([failed('LIMIT_EXCEEDED', '64 MB'), { text: 'next' }]);
    expect(seen.faults).toHaveLength(1);
  });

  test('an answer that is not JSON fails its call at once', async () => {
    const { call } = await start(
      handWritten(`tools.nan = (_, { id }) => void write('{"jsonrpc": "2.0", "id": ' + id + ', "result": NaN}\\n')`),
    );
    expect(await call('nan')).toMatchObject(failed('REPLY_INVALID'));
  });

  test('a large image in an answer that is nested too deeply fails only its own call', async () => {
    const result = `'['.repeat(1e5) + JSON.stringify({ data: 'A'.repeat(2e6) }) + ']'.repeat(1e5)`;
    const { call } = await start(
      handWritten(
        `tools.deep = (_, { id }) => void write('{"jsonrpc":"2.0","id":' + id + ',"result":' + ${result} + '}\\n')`,
      ),
    );
    expect(await call('deep')).toMatchObject(failed('REPLY_INVALID'));
    expect(await call('echo', { text: 'next' })).toEqual({ ok: true, text: 'next' });
  });
});

describe('calls', () => {
  test('many calls under one signal each get their own answer, in any order', async () => {
    const warn = vi.spyOn(process, 'emitWarning');
    const { call } = await start(
      handWritten(`tools.slow = ({ n }) => new Promise((done) => setTimeout(done, 40 - n, text('#' + n)))`),
    );
    const numbers = [...Array(40).keys()];
    const results = await Promise.all(numbers.map((n) => call('slow', { n }, { signal: never })));
    expect(results).toEqual(numbers.map((n) => ({ ok: true, text: `#${n}` })));
    expect(warn).not.toHaveBeenCalled();
  });

  test('a cancel spares other calls, and late and id-less answers are ignored', async () => {
    const { call, seen } = await start(
      handWritten(`let held;
        tools.hold = (_, { id }) => { held = id; };
        methods['notifications/cancelled'] = ({ requestId }) => {
          send({ id: requestId, result: text('late') });
          send({ error: { code: -32601, message: 'Unknown.' } });
          send({ id: null, error: { code: -32601, message: 'Unknown.' } });
          send({ id: held, result: text('cancelled ' + requestId) });
        }`),
    );
    const controller = new AbortController();
    const calls = [call('hang', {}, { signal: controller.signal }), call('hold')];
    controller.abort();
    expect(await Promise.all(calls)).toMatchObject([failed('CANCELLED'), { text: 'cancelled 2' }]);
    expect([seen.faults, seen.findings]).toEqual([[], []]);
  });

  test('a call that is cancelled beforehand is never sent, and one that times out is cancelled', async () => {
    const { call } = await start(handWritten());
    expect(await call('hang', {}, { signal: AbortSignal.abort() })).toMatchObject(failed('CANCELLED'));
    expect(await call('hang', {}, { timeoutMs: 20 })).toMatchObject(failed('TIMED_OUT', '0.02 s'));
    expect(await call('received')).toMatchObject({
      data: {
        received: [
          {},
          {},
          { id: 4, params: { name: 'hang' } },
          { method: 'notifications/cancelled', params: { requestId: 4 } },
          { params: { name: 'received' } },
        ],
      },
    });
  });

  test('a crash fails the calls in flight as of unknown outcome, but keeps an answer already written', async () => {
    const { call, plugin } = await start(
      handWritten(`tools.last = (_, { id }) => { send({ id, result: text('bye') }); process.exit(3); }`),
    );
    const results = await Promise.all([call('hang'), call('last')]);
    expect(results).toMatchObject([failed('PLUGIN_CRASHED', 'outcome of the call is unknown'), { text: 'bye' }]);
    expect(await plugin.ended).toMatchObject({
      kind: 'crashed',
      error: { message: expect.stringContaining('code 3') },
    });
    expect(JSON.stringify(await call('echo'))).toMatch(/^(?!.*unknown).*PLUGIN_CRASHED/);
  });

  test('a server that spins and ignores SIGTERM can be stopped', async () => {
    const { call, plugin, seen } = await start(
      handWritten(`process.on('SIGTERM', () => {}); tools.spin = () => { console.error('spin'); for (;;); }`),
    );
    const spinning = call('spin');
    await expect.poll(() => seen.logs).toContain('debug: spin');
    await Promise.all([plugin.stop(), plugin.stop()]);
    expect(await spinning).toMatchObject(failed('PLUGIN_STOPPED'));
    expect(await plugin.ended).toEqual({ kind: 'stopped' });
  });

  test("the server's ping is answered, its other requests are refused, and it is never pinged", async () => {
    const { call, seen } = await start(
      handWritten(`methods['notifications/initialized'] = () => {
        send({ id: 'p', method: 'ping' });
        send({ id: 2, method: 'unheard/of' });
        send({ method: 'notifications/tools/list_changed' });
      }`),
    );
    const answers = [
      { jsonrpc: '2.0', id: 'p', result: {} },
      { jsonrpc: '2.0', id: 2, error: { code: -32601, message: 'Method not found' } },
    ];
    await expect.poll(() => call('received')).toMatchObject({ data: { received: expect.arrayContaining(answers) } });
    expect(JSON.stringify(await call('received'))).not.toContain('ping');
    expect(seen.changes).toBe(1);
  });
});

describe('listing', () => {
  const listing = (body: string) => start(handWritten(`methods['tools/list'] = ({ cursor }) => ${body}`));

  test('paging stops at a repeated cursor, with a warning', async () => {
    const { toolNames, seen } = await listing(`({ tools: [{ name: cursor ? 'b' : 'a' }], nextCursor: 'c1' })`);
    expect(await toolNames()).toEqual(['a', 'b']);
    expect(seen.logs).toContainEqual(expect.stringMatching(/^warn: .*repeats a cursor/));
  });

  test('endless paging is cut off', async () => {
    const { toolNames } = await listing(`({ tools: [{ name: 't' + cursor }], nextCursor: String(received.length) })`);
    expect(await toolNames()).toHaveLength(1000);
  });

  test('odd tools do not cost the others', async () => {
    const { plugin } = await listing(
      `({ tools: [null, { name: 7 }, { name: '__proto__', inputSchema: 'x', description: null }, { name: 'b', inputSchema: {} }, { name: 'b' }] })`,
    );
    expect(await plugin.listTools(never)).toEqual([{ name: '__proto__' }, { name: 'b', inputSchema: {} }]);
  });

  test('a server without tools lists none', async () => {
    expect(await (await listing(`{ throw { code: -32601, message: 'Unknown.' } }`)).toolNames()).toEqual([]);
  });
});
