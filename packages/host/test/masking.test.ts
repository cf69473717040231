import { toOpenAiTools } from '@plugyard/host';
import { describe, expect, test } from 'vitest';
import { OWNER, openHost } from '../../../test/support/host.ts';
import { errorOf, KINDS, LOCAL_KINDS, openProbe } from './probe-plugins.ts';
import { dataOf, filesHolding, modulePlugin, scriptPlugin } from './sample-plugins.ts';

const [KEY_ID, USER, PASSWORD] = ['AKIA0123456789', 'alice.smith', 'hunter2-hunter2'];
const NOTICE = 'This result was changed: [secret] stands for the value of USER.';

/** A script that runs the `code` of its input. */
async function withAccount(userFields = {}) {
  const opened = await openHost();
  const credentials = [{ key: 'KEY_ID' }, { key: 'USER', ...userFields }, { key: 'PASSWORD' }];
  const tool = { stream: true, read_only: true };
  await opened.install(
    scriptPlugin('return { ok: true, output: eval(input.code) };', { instance: { credentials }, tool }),
  );
  for (const [name, value] of Object.entries({ KEY_ID, USER, PASSWORD }))
    await opened.host.secrets.set('demo', name, value);
  return { ...opened, run: (code: string) => opened.call('demo__run', { code }) };
}

const WHO = '({ user: env.USER, password: env.PASSWORD })';

test('a presigned link reaches the owner and an agent whole, and its key id is masked elsewhere', async () => {
  const { host, run } = await withAccount();
  const link = (id: string) => `https://s3.example/a?X-Amz-Credential=${id}%2F20270102%2Fs3&X-Amz-Signature=5f`;
  const code = `({ url: \`${link('${env.KEY_ID}')}\` })`;
  const whole = { ok: true, data: { url: link(KEY_ID) }, text: expect.stringContaining(link(KEY_ID)) };
  expect([await run(code), await host.tools.call('demo__run', { code })]).toEqual([whole, whole]);
  expect(dataOf(await run('({ id: env.KEY_ID })'))).toEqual({ id: '[secret]' });
});

test('a result that masking has changed names the settings, and how to unmask them', async () => {
  const { host, run } = await withAccount();
  expect(await run('({ to: env.USER })')).toMatchObject({
    data: { to: '[secret]' },
    masked: {
      settings: ['USER'],
      message: `${NOTICE} If that is not a secret, the owner can turn its masking off.`,
      remedy: { action: 'unmask', instance: 'demo', secret: 'USER' },
    },
  });
  expect(await run('({ to: "bob" })')).not.toHaveProperty('masked');
  expect(errorOf(await run('throw new Error("No " + env.USER)')).hint).toContain(NOTICE);
  const file = 'fs.writeFileSync(out + "/f", ""), { artifact: { path: "f", filename: env.USER + ".txt" } }';
  expect(await run(`(${file})`)).toMatchObject({ assets: [{ name: '[secret].txt' }], masked: { settings: ['USER'] } });

  const adapter = await toOpenAiTools(host.tools);
  const call = { id: '1', function: { name: 'demo__run', arguments: JSON.stringify({ code: '({ to: env.USER })' }) } };
  expect(JSON.stringify(await adapter.run(call))).toContain(NOTICE);
});

test('a credential with "secret": false is sealed but not masked, unless the owner says otherwise', async () => {
  const { host, home } = await withAccount({ secret: false });
  await host.close();
  expect(filesHolding(home, USER)).toEqual([]);

  const reopened = await openHost({ home });
  const who = async () => dataOf(await reopened.call('demo__run', { code: WHO }));
  expect(await who()).toEqual({ user: USER, password: '[secret]' });
  await reopened.host.secrets.setMasked('demo', 'USER', true);
  expect(await who()).toEqual({ user: '[secret]', password: '[secret]' });
});

test.each(KINDS)('the owner can unmask a secret of a running %s, and mask it again', async (kind) => {
  const { host, look } = await openProbe(kind);
  await host.secrets.set('demo', 'API_KEY', USER);
  expect(await look('secret')).toMatchObject({ masked: { settings: ['API_KEY'] } });
  const status = { instance: 'demo', name: 'API_KEY', source: 'saved', masked: false };
  expect([await host.secrets.setMasked('demo', 'api_key', false), await host.secrets.list()]).toEqual([
    status,
    [status],
  ]);
  expect(dataOf(await look('secret'))).toEqual({ told: `it is ${USER}` });
  await host.secrets.setMasked('demo', 'API_KEY', true);
  expect(dataOf(await look('secret'))).toEqual({ told: 'it is [secret]' });
  await expect(host.secrets.setMasked('demo', 'OTHER', false)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test.each(LOCAL_KINDS)('a short secret of a %s spoils no result, and is in no log', async (kind) => {
  const { host, look } = await openProbe(kind, { prelude: 'console.error("login p4s#w");' });
  await host.secrets.set('demo', 'API_KEY', 'p4s#w');
  expect(await look('echo', { text: 'p4s#w' })).toMatchObject({ data: { text: 'p4s#w' } });
  await look('fail', { message: 'Bad p4s#w' });
  expect(await host.calls.list()).toMatchObject([
    { error: { code: 'TOOL_FAILED', message: expect.stringContaining('Bad [secret]') } },
    { input: { text: '[secret]' }, output: { text: '[secret]' } },
  ]);
  await expect
    .poll(() => host.plugins.logs('demo'))
    .toContainEqual(expect.objectContaining({ message: 'login [secret]' }));
  expect(JSON.stringify(await host.calls.list())).not.toContain('p4s#w');
});

describe('text that is cut before the host sees it', () => {
  // Longer than any line of a log, with spaces so that no cut between words is safe.
  const LONG = Array.from({ length: 1000 }, (_, index) => `zq${index}x`).join(' ');
  const expectNoPiece = (shown: unknown) => {
    expect(JSON.stringify(shown)).toContain('[secret]');
    expect(JSON.stringify(shown).match(/zq\d+x/g)).toBeNull();
  };
  const secret = JSON.stringify(LONG);

  test.each(LOCAL_KINDS)('leaves no piece of a secret in the log of a %s', async (kind) => {
    const stdout = kind === 'script' ? '' : `console.log(${secret}.repeat(6));`;
    const prelude = `if (${kind === 'thread' || kind === 'archived module'} || process.env.API_KEY) { console.error(${secret}.repeat(6)); ${stdout} }`;
    const { host, look } = await openProbe(kind, { prelude });
    const before = (await host.plugins.logs('demo')).length;
    await host.secrets.set('demo', 'API_KEY', LONG);
    await look('start');
    const logs = async () => (await host.plugins.logs('demo')).slice(before);
    await expect.poll(async () => (await logs()).length).toBeGreaterThanOrEqual(stdout ? 2 : 1);
    expectNoPiece(await logs());
  });

  test.each(['Mercury server', 'script'] as const)('leaves none in the crash of a %s', async (kind) => {
    const prelude = `if (process.env.API_KEY) fs.writeSync(2, process.env.API_KEY + process.env.API_KEY);`;
    const { host, look } = await openProbe(kind, { prelude });
    await host.secrets.set('demo', 'API_KEY', LONG);
    expectNoPiece([await look('exit'), await host.calls.list(), await host.plugins.logs('demo')]);
  });

  test("leaves none in a script's progress or its own error", async () => {
    const { host } = await withAccount();
    await host.secrets.set('demo', 'PASSWORD', LONG);
    const shown: unknown[] = [];
    const code = `console.log(JSON.stringify({ event: 'progress', message: env.PASSWORD }));
      console.log(JSON.stringify({ ok: false, error: env.PASSWORD.repeat(2) })); process.exit();`;
    const result = await host.tools.call('demo__run', { code }, { ...OWNER, onProgress: (each) => shown.push(each) });
    expectNoPiece(shown);
    expectNoPiece(result);
  });

  test("leaves none in a command's reply", async () => {
    const { host, install } = await openHost();
    const fields = {
      permissions: { secrets: ['API_KEY'] },
      contributes: {
        tools: [{ name: 'about', description: 'Says.' }],
        commands: [{ name: 'tell', description: 'Tells.' }],
      },
    };
    const run = `(_, { reply }) => reply(ctx.secrets.get('API_KEY').repeat(2))`;
    await install(modulePlugin('1.0.0', fields, `ctx.commands.register({ name: 'tell', run: ${run} });`));
    await host.secrets.set('demo', 'API_KEY', LONG);
    expectNoPiece(await host.commands.run('tell'));
  });
});
