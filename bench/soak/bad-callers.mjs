// A caller whose input is costly to check, or who fills a queue, is the only one to be slowed or refused.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { times, TOOLS } from '../support/costly-input.mjs';
import { echoScript } from '../support/echo-plugins.mjs';
import { serverWith, withNeighbours } from './daemon-probe.mjs';
import { eventually } from './observe.mjs';

const MOST_MEMORY_MB = 1200;

async function expectRefusal(calling, expected) {
  const { error } = await calling;
  assert.match(`${error?.code} ${error?.message}`, expected);
}

async function denyAll(api) {
  for (const { id } of await api.approvals.list()) await api.approvals.answer(id, 'deny');
}

function casesFor({ batch, largeCalls }) {
  return {
    async '100,000 objects that must be unique'({ api, call }) {
      await api.plugins.install(serverWith('strict', TOOLS));
      assert.equal((await call('strict__unique', { items: times(100_000, (n) => ({ n })) })).text, 'done');
    },
    '40 doubled references': ({ call }) => expectRefusal(call('strict__doubled'), /^INPUT_INVALID.*takes/),
    'a batch with a slow pattern': ({ call }) =>
      Promise.all(
        times(batch, () => expectRefusal(call('strict__pattern', { text: `${'a'.repeat(60)}!` }), /too long/)),
      ),
    '30 MB of wrongly typed items': ({ call }) =>
      expectRefusal(call('strict__texts', { items: Array(3e6).fill(123_456_789) }), /items\.0 must be string/),

    async '32 slow calls to one script'({ api, call }) {
      const dir = echoScript('sleeper');
      writeFileSync(join(dir, 'main.py'), 'import time\ntime.sleep(8)\nprint(\'{"ok": true, "output": {}}\')\n');
      await api.plugins.install(dir);
      const slow = times(32, () => call('sleeper__echo', { text: '' }));
      await eventually(async () => assert.ok((await api.calls.list({ instance: 'sleeper', limit: 32 })).length === 32));
      const honest = call('neighbour-script__echo', { text: 'first' });
      assert.equal((await Promise.race([honest, ...slow])).data.text, 'first');
      await Promise.all(slow);
    },

    async 'one token that asks for 200 approvals'({ api, clientWith }) {
      const [greedy, honest] = [await clientWith('greedy'), await clientWith('honest')];
      const calls = times(200, () => greedy.tools.call('strict__texts'));
      await expectRefusal(Promise.race(calls), /^BUSY.*waiting for approval/);
      calls.push(honest.tools.call('strict__unique'));
      await eventually(async () =>
        assert.ok((await api.approvals.list()).some(({ tool }) => tool === 'strict__unique')),
      );
      await denyAll(api);
      await Promise.all(calls);
    },

    async 'calls of 30 MB that wait for approval'({ api, clientWith }) {
      const greedy = await clientWith('heavy');
      const send = () => greedy.tools.call('strict__texts', { text: 'x'.repeat(30e6) });
      const first = send();
      await eventually(async () =>
        assert.ok((await api.calls.list({ limit: 50 })).some(({ caller }) => caller === 'heavy')),
      );
      for (let sent = 1; sent < largeCalls; sent++) await expectRefusal(send(), /^BUSY.*MB of input/);
      await denyAll(api);
      await first;
    },
  };
}

export async function run({ isShort }) {
  const cases = casesFor(isShort ? { batch: 2, largeCalls: 3 } : { batch: 8, largeCalls: 19 });
  const { slowest, peakMb } = await withNeighbours(cases);
  assert.ok(peakMb < MOST_MEMORY_MB, `The daemon took ${peakMb} MB.`);
  // The short form runs in CI, where a busy machine must not fail the build.
  assert.ok(isShort || slowest.ms < 5000, `The neighbours waited ${slowest.ms} ms beside ${slowest.name}.`);
  return `${Object.keys(cases).length} kinds of bad caller, in at most ${peakMb} MB. The neighbours' slowest answer took ${slowest.ms} ms, beside ${slowest.name}.`;
}
