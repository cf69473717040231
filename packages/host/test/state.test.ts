import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';
import { writeFiles } from '../../../test/support/files.ts';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { startHostProcess } from './probe-plugins.ts';
import { dataOf, filesHolding, rotatingPlugin, scriptPlugin } from './sample-plugins.ts';

async function withToken(options = {}) {
  const opened = await openHost(options);
  await opened.install(rotatingPlugin());
  await opened.host.secrets.set('demo', 'TOKEN', 'refresh-1');
  return { ...opened, run: async (input = {}) => dataOf(await opened.call('demo__run', input)) };
}

test('credentials are sealed and config is saved, and no caller, log or file has the new token', async () => {
  const { host, home, call, run } = await withToken();
  const result = await call('demo__run', { state: { PORT: 8080 } });
  expect(await run()).toEqual({ used: 2, port: '8080' });
  expect(await host.settings.list('demo')).toContainEqual(expect.objectContaining({ key: 'PORT', value: 8080 }));
  expect(JSON.stringify([result, await host.calls.list(), await host.plugins.logs('demo')])).not.toContain('refresh-');
  await host.close();
  expect(filesHolding(home, 'refresh-2')).toEqual([]);
});

test('an undeclared key fails the call, and nothing is saved', async () => {
  const { call, run } = await withToken();
  expect(await call('demo__run', { state: { PORT: 1, STRAY: 'x' } })).toMatchObject({
    error: { code: 'REPLY_INVALID' },
  });
  expect(await run()).toEqual({ used: 1 });
});

test.each([
  ['the tool fails', { reply: { ok: false, error: 'No.' } }],
  ['its download is refused', { reply: { output: { artifact: { url: 'https://drive.example/f' } } } }],
])('state is saved when %s', async (_, input) => {
  const { call, run } = await withToken({ network: { resolve: async () => [] } });
  expect(await call('demo__run', input)).toMatchObject({ ok: false });
  expect(await run()).toEqual({ used: 2 });
});

test('calls that start together take turns with a single-use token', async () => {
  const { run } = await withToken({ clock: fakeClock() });
  const results = await Promise.all([run(), run(), run()]);
  expect(results.map(({ used }) => used).sort((a, b) => a - b)).toEqual([1, 2, 3]);
  expect(await run()).toEqual({ used: 4 });
});

test('a slow call cannot put back a token that the owner has replaced', async () => {
  const { host, home, run } = await withToken();
  const upload = run({ hold: true });
  await expect.poll(() => existsSync(join(home, 'data/demo/held'))).toBe(true);
  await host.secrets.set('demo', 'TOKEN', 'refresh-7');
  writeFiles(home, { 'data/demo/go': '' });
  await upload;
  expect(await run()).toEqual({ used: 7 });
});

const HOLD = `fs.writeFileSync(data + '/held', ''); await until(data + '/go');`;
const UNTIL_CANCELLED = `fs.writeFileSync(data + '/held', ''); await until(env.MOSAEL_PLUGIN_CANCEL_FILE);`;

/** A script that runs the `code` of its input, in which `renew()` prints an answer with the `next` token. */
async function withRenewer({ stream = true } = {}) {
  const clock = fakeClock();
  const opened = await openHost({ clock });
  const { host, home } = opened;
  const body = `
    const used = Number(env.TOKEN.split('-')[1]), next = 'refresh-' + (used + 1);
    const say = (line) => console.log(JSON.stringify(line));
    const renew = () => say({ ok: true, output: { used }, state: { TOKEN: next } });
    await eval('(async () => {' + (input.code ?? 'renew()') + '})()');
    process.exit();`;
  const instance = { credentials: [{ key: 'TOKEN' }], config: [{ key: 'NOTE', required: false }] };
  await opened.install(scriptPlugin(body, { instance, tool: { stream } }));
  await host.secrets.set('demo', 'TOKEN', 'refresh-1');
  const start = (code?: string, caller = {}) => host.tools.call('demo__run', { code }, { ...OWNER, ...caller });
  const untilHeld = () => expect.poll(() => existsSync(join(home, 'data/demo/held'))).toBe(true);
  return {
    ...opened,
    clock,
    start,
    untilHeld,
    used: async (caller = {}) => dataOf(await start(undefined, caller)).used,
    letGo: () => writeFiles(home, { 'data/demo/go': '' }),
    usedAfterReopening: async () => dataOf(await (await openHost({ home })).call('demo__run')).used,
  };
}

describe('during a long call', () => {
  test('the next waits for the token that it may be renewing, and is told why', async () => {
    const { clock, start, used, untilHeld, letGo } = await withRenewer();
    const upload = start(`${HOLD} renew();`);
    await untilHeld();
    const told: unknown[] = [];
    const listing = used({ onProgress: (progress: unknown) => told.push(progress) });
    await expect.poll(clock.pending).toEqual([5000, 5000, 60_000]);
    clock.advance(7000);
    expect(told).toEqual([{ message: expect.stringContaining('Waiting for another call to demo') }]);
    letGo();
    expect([dataOf(await upload).used, await listing, await used()]).toEqual([1, 2, 3]);
  });

  test('so does a call of another host', async () => {
    const { home, clock, start, untilHeld, letGo } = await withRenewer();
    const upload = start(`${HOLD} renew();`);
    await untilHeld();
    clock.advance(7000);
    const other = (await openHost({ home, clock })).host;
    let isWaiting = false;
    const listing = other.tools.call('demo__run', {}, { ...OWNER, onProgress: () => (isWaiting = true) });
    await expect.poll(clock.pending).toContain(5000);
    clock.advance(5000);
    letGo();
    expect([isWaiting, dataOf(await upload), dataOf(await listing)]).toEqual([true, { used: 1 }, { used: 2 }]);
  });

  test('that has handed over its new token, others run after 5 s, and it cannot put that token back', async () => {
    const { clock, start, used, untilHeld, letGo } = await withRenewer();
    const upload = start(`renew(); ${HOLD} renew();`);
    await untilHeld();
    clock.advance(5000);
    expect([await used(), await used()]).toEqual([2, 3]);
    letGo();
    expect([dataOf(await upload).used, await used()]).toEqual([1, 4]);
  });

  test.each([
    ['never hands anything over', 'KEY', ''],
    ['has only a password', 'DAV_PASSWORD', 'state: {}'],
  ])('of a script that %s, others run after 5 s', async (_, key, more) => {
    const clock = fakeClock();
    const { host, home, install, call } = await openHost({ clock });
    const body = `if (input.hold) { ${HOLD} } return { ok: true, output: {}, ${more} };`;
    await install({ ...scriptPlugin(body, { instance: { credentials: [{ key }] } }), 'README.md': 'No state.' });
    await host.secrets.set('demo', key, 'always-the-same');
    const upload = call('demo__run', { hold: true });
    await expect.poll(() => existsSync(join(home, 'data/demo/held'))).toBe(true);
    clock.advance(5000);
    expect(await call('demo__run')).toMatchObject({ ok: true });
    writeFiles(home, { 'data/demo/go': '' });
    await upload;
  });
});

describe('state is not lost', () => {
  test.each(['CANCELLED', 'TIMED_OUT'])(
    'when it comes in the grace after %s, and the next call gets it',
    async (code) => {
      const { clock, start, used, untilHeld, letGo } = await withRenewer();
      const cancel = new AbortController();
      const upload = start(`${UNTIL_CANCELLED} await until(data + '/go'); renew();`, { signal: cancel.signal });
      await untilHeld();
      if (code === 'CANCELLED') cancel.abort();
      else clock.advance(60_000);
      expect(await upload).toMatchObject({ error: { code } });
      const next = used();
      letGo();
      expect(await next).toBe(2);
    },
  );

  test.each([true, false])('when the host closes, after a cancel (%s) or without one', async (isCancelled) => {
    const { host, start, untilHeld, usedAfterReopening } = await withRenewer();
    const cancel = new AbortController();
    const upload = start(`${UNTIL_CANCELLED} renew();`, { signal: cancel.signal });
    await untilHeld();
    if (isCancelled) cancel.abort();
    await host.close();
    expect(await upload).toMatchObject({ error: { code: isCancelled ? 'CANCELLED' : 'PLUGIN_STOPPED' } });
    expect(await usedAfterReopening()).toBe(2);
  });

  test.each([true, false])('when the host is killed after it was printed (streaming: %s)', async (stream) => {
    const { host, home, used } = await withRenewer({ stream });
    const code = `say({ ok: true, output: {}, state: { TOKEN: next, NOTE: 'saved' } }); ${HOLD}`;
    const other = startHostProcess(home, [['demo__run', { code }]]);
    await expect.poll(() => host.settings.list('demo')).toContainEqual(expect.objectContaining({ value: 'saved' }));
    other.child.kill('SIGKILL');
    await other.exited;
    expect(await used()).toBe(2);
  });
});

describe('a token that a call renews and prints', () => {
  const PRINT = `console.error('got ' + next); say({ event: 'progress', message: 'got ' + next });`;

  test.each([
    ['before its state', `${PRINT} await new Promise((resume) => setTimeout(resume, 100)); renew();`],
    ['after its state', `renew(); ${PRINT}`],
    ['and then crashes with', `${PRINT} say({ ok: false, error: next, state: { TOKEN: next } }); throw next;`],
    ['and never hands over', `${PRINT} throw next;`],
  ])('%s is in no progress, result, log or file', async (_, code) => {
    const { host, home, start } = await withRenewer();
    const events: unknown[] = [];
    host.subscribe((event) => events.push(event));
    const result = await start(code);
    expect(events).toContainEqual(expect.objectContaining({ progress: { message: 'got [secret]' } }));
    expect(await host.plugins.logs('demo')).toContainEqual(expect.objectContaining({ message: 'got [secret]' }));
    expect(JSON.stringify([result, events, await host.calls.list()])).not.toContain('refresh-2');
    await host.close();
    expect(filesHolding(home, 'refresh-2')).toEqual([]);
  });

  test('before a cancel is not in the error, which does not wait for its state', async () => {
    const { host, start, untilHeld } = await withRenewer();
    const cancel = new AbortController();
    const pause = 'await new Promise((resume) => setTimeout(resume, 100));';
    const upload = start(`${PRINT} ${pause} ${UNTIL_CANCELLED} renew();`, { signal: cancel.signal });
    await untilHeld();
    cancel.abort();
    const failed = { error: { message: expect.stringMatching(/got \[secret]$/) } };
    expect([await upload, await host.calls.list()]).toMatchObject([failed, [failed]]);
  });

  test('is told apart from what progress usually says', async () => {
    const { host, start } = await withRenewer();
    const usual = [
      'Uploading holiday-2026_final.mp4 to /videos/2026...',
      'Re-encoding: 12.5MB/100MB at 3.25MiB/s, 1048576/10485760',
      '正在上传第 2 集',
      'urllib3.exceptions.ReadTimeoutError in read_with_progress',
      'See https://drive.example/jobs',
    ];
    const tokens = [
      'ya29.a0AfH6SMB-x_1',
      '1//0gAbCdEfGh',
      'abcdefghijklmnopqrstuvwx',
      'dG9rZW4rMQ==',
      '9f8e7d6c',
      'aBcdEfGhiJkLmnOpQr',
    ];
    const messages = [...usual, ...tokens.map((token) => `token=${token}.`), 'Job job-4711-b'];
    await host.settings.set('demo', 'NOTE', btoa(encodeURIComponent(JSON.stringify(messages))));
    const shown: unknown[] = [];
    const code = `for (const message of JSON.parse(decodeURIComponent(atob(env.NOTE)))) say({ event: 'progress', message }); // job-4711-b\n`;
    await start(code, { onProgress: ({ message }: { message: string }) => shown.push(message) });
    expect(shown).toEqual([...usual, ...tokens.map(() => 'token=[secret].'), 'Job job-4711-b']);
  });
});
