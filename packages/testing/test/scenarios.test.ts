import { join } from 'node:path';
import { pack } from '@plugyard/packer';
import {
  assertScenario,
  formatFailure,
  runScenario,
  type ScenarioOptions,
  startPlugin,
  toJUnit,
} from '@plugyard/testing';
import { describe, expect, test } from 'vitest';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { lacks } from '../../../test/support/programs.ts';
import { modulePlugin, serverPlugin, tool } from './support.ts';

const ECHO = modulePlugin(
  `ctx.tools.register({ name: 'echo', execute: (input) => ({ input, pin: ctx.settings.get('pin') }) });
  ctx.tools.register({ name: 'write', execute() { throw new Error('No <room>.'); } });`,
  {
    contributes: { tools: [tool('echo'), tool('write', false)] },
    settings: { version: 1, fields: { pin: { type: 'string' } } },
  },
);

const WEATHER = modulePlugin(
  `ctx.tools.register({ name: 'get', async execute({ url }) {
    const headers = { authorization: String(ctx.secrets.get('SKY_KEY')) };
    return ctx.fetch(url, { headers }).then(async (res) => ({ status: res.status, body: await res.text() }), (error) => error.message);
  } });`,
  { contributes: { tools: [tool('get')] }, permissions: { network: ['*.sky.example'], secrets: ['SKY_KEY'] } },
);

/** What it prints for a failure, which is nothing if the scenario passed. */
async function play(plugin: Files, yaml: string | Uint8Array, options: ScenarioOptions = {}) {
  const dir = tempDir({ ...plugin, 'scenarios/a.yaml': yaml });
  const result = await runScenario(dir, join(dir, 'scenarios/a.yaml'), { env: TEST_ENV, ...options });
  return formatFailure(result).replaceAll(`${dir}/scenarios/`, '');
}

describe('expectations', () => {
  test('a failure gives the line, and a diff of only what was expected', async () => {
    const yaml = `steps:
  - call: echo
    input: { a: 1, b: [x, y], c: unchecked }
    expect: { data: { input: { a: 1, b: { $contains: y } } }, text: { $matches: 'un.hecked' } }
  - call: echo
    input: { a: 1, b: [x, y], c: unchecked }
    expect: { data: { input: { a: 2, b: [x] } } }`;
    expect(await play(ECHO, yaml)).toMatchInlineSnapshot(`
      "a.yaml:5 Step 2 (call echo) did not give what was expected.

        ok: true
        data:
          input:
      -     a: 2
      +     a: 1
            b:
              - x
      +       - y"
    `);
  });

  test.each([
    [
      'a step that fails with no expectation',
      '- call: write',
      /- ok: true.*\+ +message: No <room>.*write threw at index\.mjs:4/s,
    ],
    ['an error that does not come', '- { call: echo, expect: { error: { code: X } } }', /\+ ok: true/],
    ['a misspelt key', '- { call: echo, expect: { txet: a } }', /- txet: a\n\+ text:/],
    ['a tool that is not there', '- tools: [echo, gone]', /\+ +- gone/],
    ['a line that was not logged', '- logged: hello', /\$contains: hello/],
  ])('%s is caught', async (_, step, pattern) => {
    expect(await play(ECHO, `steps:\n${step}`)).toMatch(pattern);
  });

  test('"always" is asked once', async () => {
    const yaml = `steps:
  - { call: write, approve: always, expect: { asked: true, error: { code: TOOL_FAILED } } }
  - { call: write, approve: deny, expect: { asked: false, error: { code: TOOL_FAILED } } }`;
    expect(await play(ECHO, yaml)).toBe('');
  });
});

describe('the file', () => {
  test('a byte-order mark, CRLF and text that looks like a number change nothing', async () => {
    const yaml = `\uFEFFsettings: { pin: 1.10 }\r\nsteps:\r\n  - call: echo\r\n    input: { zip: 007, n: 7, set: { on: true } }\r
    expect: { data: { pin: '1.10', input: { zip: '007', n: 7, set: { on: true } } } }\r\n`;
    expect(await play(ECHO, yaml)).toBe('');
  });

  test('every mistake is given with its line', async () => {
    const yaml = `now: 2030-02-30T09:00Z\nsteps:\n  - cal: echo\n  - call: echo\n    inputs: {}\n  - wait: 5\n  - call: a\n    crash: true`;
    expect((await play(ECHO, yaml)).replace(/(keys: call, command), .*/, '$1…')).toMatchInlineSnapshot(`
      "a.yaml is not a valid scenario.
      a.yaml:1 "now" must be a date and a time with its zone, such as 2030-01-31T09:00:00Z.
      a.yaml:3 A step needs one of these keys: call, command…
      a.yaml:5 "inputs" is not a key here. The keys are call, input, files, approve, expect.
      a.yaml:6 "wait" must be a duration in ms, s, m, h or d, such as 90s or 1h 30m.
      a.yaml:7 One step has both call and crash. Start each step with "- "."
    `);
  });

  test.each([
    ['', /must be a map/],
    ['```yaml\nsteps: []\n```', /Markdown fence/],
    ['name:\u00a0A\nsteps: []', /a\.yaml:1 .*no-break space/],
    ['steps: []', /at least one step/],
    ['steps:\n\t- call: a', /a\.yaml:2 Tabs/],
    [Buffer.from('\uFEFFsteps: []', 'utf16le'), /UTF-8/i],
  ])('%j is refused', async (yaml, pattern) => {
    expect(await play(ECHO, yaml)).toMatch(pattern);
  });
});

describe('ctx.fetch', () => {
  test('the newest fixture that fits answers, and an undeclared host is still refused', async () => {
    const yaml = `settings: { SKY_KEY: k }
fetch:
  - { url: 'https://api.sky.example/*', status: 404, text: none }
  - { url: 'https://api.sky.example/v1?q=Oslo', file: oslo.txt }
  - { url: 'https://other.example/', text: never }
steps:
  - { call: get, input: { url: 'https://api.sky.example/v1?n=1&q=Oslo' }, expect: { data: { status: 200, body: sun } } }
  - { call: get, input: { url: 'https://api.sky.example/v1?q=Rome' }, expect: { data: { status: 404 } } }
  - requests: [{ method: GET, headers: { authorization: k } }, { url: { $contains: Rome } }]
  - fetch: [{ url: 'https://api.sky.example/v1', error: It is down }]
  - { call: get, input: { url: 'https://api.sky.example/v1?q=Oslo' }, expect: { text: { $contains: It is down } } }
  - { call: get, input: { url: 'https://other.example/' } }
  - logged: other.example:443 was refused`;
    const network = { resolve: () => Promise.reject(new Error('This test has no network.')) };
    expect(await play({ ...WEATHER, 'scenarios/oslo.txt': 'sun' }, yaml, { network })).toBe('');
  });

  test("a request with no fixture fails even if the plugin copes, and the caller's key is not shown", async () => {
    const yaml = `steps: [{ call: get, input: { url: 'https://api.sky.example/?key=a-real-secret' } }]`;
    const failure = await play(WEATHER, yaml, { settings: { SKY_KEY: 'a-real-secret' } });
    expect(failure).toContain('found no fixture for GET https://api.sky.example/?key=');
    expect(failure).not.toContain('a-real-secret');
  });
});

describe('time', () => {
  const TICKER = modulePlugin(
    `const ticks = [];
    ctx.timers.setInterval(async () => {
      await ctx.fetch('https://sky.example/');
      if (ticks.push(new Date().toISOString().slice(11, 16)) > 2) throw new Error('Too many.');
    }, 3_600_000);
    ctx.tools.register({ name: 'ticks', execute: () => ({ ticks, now: Date.now(), isDate: new Date(0) instanceof Date }) });`,
    { contributes: { tools: [tool('ticks')] }, permissions: { network: ['sky.example'] } },
  );
  const head = `now: 2030-01-01T10:00:00+01:00\nfetch: [{ url: 'https://sky.example/' }]\nsteps:`;

  test('timers run at their own times and to their end, and a restart keeps the time', async () => {
    const yaml = `${head}
  - wait: 59m 59s
  - { call: ticks, expect: { data: { ticks: [] } } }
  - wait: 1h 1s
  - { call: ticks, expect: { data: { ticks: ['10:00', '11:00'], isDate: true } } }
  - restart: true
  - { call: ticks, expect: { data: { ticks: [], now: ${Date.UTC(2030, 0, 1, 11)} } } }`;
    expect(await play(TICKER, yaml)).toBe('');
  });

  test('an error in a timer fails the wait', async () => {
    expect(await play(TICKER, `${head}\n  - wait: 3h`)).toMatch(
      /\+ +- "?An error in a timer at index\.mjs:6: Too many/,
    );
  });
});

test('an update from an earlier package migrates settings, and a rollback restores them', async () => {
  const settings = (key: string, more = {}) => ({ version: 1, fields: { [key]: { type: 'string' } }, ...more });
  const { file } = await pack(tempDir(modulePlugin('', { version: '0.9.0', settings: settings('units') })));
  const migrations = [{ to: 2, rename: { units: 'unit' }, mapValues: { unit: { celsius: 'c' } } }];
  const yaml = `from: ${file}
settings: { units: celsius }
steps:
  - { update: true, expect: { version: 1.0.0, settings: { unit: c } } }
  - { rollback: true, expect: { version: 0.9.0, settings: { units: celsius } } }`;
  expect(await play(modulePlugin('', { settings: settings('unit', { version: 2, migrations }) }), yaml)).toBe('');
});

test('a server is restarted after a crash, and turned off at the sixth', async () => {
  const yaml = `steps:
  - { call: a, expect: { text: call 1 } }
  - crash: true
  - { call: a, expect: { text: call 1 } }
${'  - crash: true\n'.repeat(4)}  - { crash: true, expect: { status: disabled } }
  - { call: a, expect: { error: { code: PLUGIN_DISABLED } } }`;
  expect(await play(serverPlugin([{ name: 'a' }]), yaml)).toBe('');
});

test('a test runner gets the same through startPlugin and assertScenario', async () => {
  const dir = tempDir({
    ...modulePlugin(
      `ctx.tools.register({ name: 'ask', execute: () => ctx.owner.ask({ title: 'Code', prompt: 'Which?' }) });`,
      {
        contributes: { tools: [tool('ask')] },
        permissions: { askOwner: true },
      },
    ),
    'a.yaml': 'steps: [{ answer: null }, { call: ask, expect: { data: { status: answered } } }]',
  });
  await using plugin = await startPlugin(dir, { env: TEST_ENV });
  plugin.answerQuestion('1234');
  expect(await plugin.call('ask')).toMatchObject({ data: { answer: '1234' } });
  expect(await plugin.call('ask')).toMatchObject({ data: { status: 'unavailable' } });
  await expect(assertScenario(dir, join(dir, 'a.yaml'))).rejects.toThrow('+   status: declined');
  await expect(startPlugin(tempDir(modulePlugin('oops();')))).rejects.toMatchObject({ code: 'START_FAILED' });
});

test('JUnit output stays XML whatever a plugin says', () => {
  const failure = { message: '<b> & "\u001b\ud800"', line: 2 };
  expect(toJUnit('demo', [{ file: 'a.yaml', name: 'A', ok: false, durationMs: 1500, failure }])).toMatchInlineSnapshot(`
    "<?xml version="1.0" encoding="UTF-8"?>
    <testsuites tests="1" failures="1" time="1.5">
      <testsuite name="demo" tests="1" failures="1" time="1.5">
        <testcase name="A" classname="demo" file="a.yaml" time="1.5"><failure message="&#60;b&#62; &#38; &#34;��&#34;">a.yaml:2 &#60;b&#62; &#38; &#34;��&#34;</failure></testcase>
      </testsuite>
    </testsuites>
    "
  `);
});

test.skipIf(lacks('bwrap'))(
  'a jailed module may start a child process under startPlugin, as it may in the host',
  async () => {
    const body = `ctx.tools.register({ name: 'run', execute: () => String(execFileSync(process.execPath, ['-p', '6 * 7'])) });`;
    const files = modulePlugin(
      body,
      { contributes: { tools: [tool('run')] } },
      "import { execFileSync } from 'node:child_process';",
    );
    await using plugin = await startPlugin(tempDir(files), { env: TEST_ENV });
    expect(await plugin.call('run', {})).toMatchObject({ ok: true, text: '42\n' });
  },
);
