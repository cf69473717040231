// Calls of every kind, while some plugins are killed and hung, and others are updated, rolled back and reconfigured.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { echoModule, echoScript, echoServer } from '../support/echo-plugins.mjs';
import { hostWith } from '../support/setup.mjs';
import { descendantsOf, eventually, openDescriptors, seededRandom, settledMemory } from './observe.mjs';

/** Each plugin's share of the calls. The `steady` ones are left alone, and no call to a `changing` one may fail either. */
const SHARES = {
  'steady-module': 25,
  'steady-server': 25,
  'steady-script': 0.5,
  'changing-module': 20,
  'changing-server': 20,
  'changing-script': 0.5,
  'ailing-module': 4.5,
  'ailing-server': 4.5,
};
const IN_FLIGHT = 24;

export async function run({ isShort }) {
  const total = isShort ? 20_000 : 200_000;
  const random = seededRandom(2027);
  const makers = { module: echoModule, server: echoServer, script: echoScript };
  const dirs = Object.fromEntries(Object.keys(SHARES).map((id) => [id, makers[id.split('-')[1]](id)]));
  const descriptorsBefore = await descriptorsOfAnIdleProcess();
  const { host, home } = await hostWith(Object.values(dirs));
  await host.start();

  const rows = new Uint8Array(total);
  const problems = [];
  host.subscribe(
    (event) => {
      if (event.type === 'error') problems.push(event.error);
      else if (event.call.status !== 'running' && event.call.caller === 'soak') rows[Number(event.call.input.text)]++;
    },
    ['call', 'error'],
  );

  let [sent, failed] = [0, 0];
  const upsets = {};
  async function callUpTo(count) {
    const lane = async () => {
      while (sent < count) {
        const text = String(sent++);
        const id = pick(random());
        // A caller does not wait out a sick plugin's timeouts and restarts.
        const signal = id.startsWith('ailing') ? AbortSignal.timeout(20) : undefined;
        const result = await host.tools.call(`${id}__echo`, { text }, { role: 'agent', name: 'soak', signal });
        if (result.ok) assert.equal(result.data?.text ?? result.text, text, 'A call got the answer to another.');
        else assert.match(id, /^ailing/, `A call to ${id} failed: ${result.error.message}`);
        failed += Number(!result.ok);
      }
    };
    const upsetting = async (kinds) => {
      while (sent < count) {
        const [name, upset] = kinds[Math.floor(random() * kinds.length)];
        await upset();
        upsets[name] = (upsets[name] ?? 0) + 1;
        await sleep(50);
      }
    };
    await Promise.all([
      ...Array.from({ length: IN_FLIGHT }, lane),
      upsetting(changes(host, dirs, random)),
      upsetting(ailments(host, random)),
    ]);
    for (const id of Object.keys(SHARES)) await host.plugins.enable(id);
    return settledMemory();
  }

  const warm = await callUpTo(total / 4);
  const last = await callUpTo(total);
  await host.close();

  assert.deepEqual(problems, []);
  assert.equal(
    rows.findIndex((count) => count !== 1),
    -1,
    'A call has no log row, or more than one.',
  );
  assert.ok(failed > 0, 'No plugin was upset enough to fail a call.');
  assert.deepEqual(readdirSync(join(home, 'tmp')), []);
  await eventually(() => assert.deepEqual(descendantsOf(process.pid), []));
  // The SQLite driver lets go of the store's files only when its statements are collected.
  const left = openDescriptors().filter((target) => !target.startsWith(join(home, 'plugyard.db')));
  assert.ok(left.length <= descriptorsBefore, `Descriptors were left open: ${left.join(', ')}`);
  // The short form ends before the heap has reached its working size, so there only what is live is compared.
  const kind = isShort ? 'heap' : 'rss';
  assert.ok(last[kind] <= warm[kind] * 1.2, `Memory grew from ${warm[kind]} to ${last[kind]} MB.`);
  const done = Object.entries(upsets)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
  return `${total} calls, of which ${failed} to the ailing plugins failed, with ${done}. Memory ${warm.rss} → ${last.rss} MB, heap ${warm.heap} → ${last.heap} MB.`;
}

/** Node opens a few for good with its first child process and its first thread. */
async function descriptorsOfAnIdleProcess() {
  const { host, home } = await hostWith([echoModule(), echoServer()]);
  await host.close();
  await eventually(() => assert.deepEqual(descendantsOf(process.pid), []));
  return openDescriptors().filter((target) => !target.startsWith(join(home, 'plugyard.db'))).length + 3;
}

function pick(chance) {
  let left = chance * 100;
  return Object.keys(SHARES).find((id) => (left -= SHARES[id]) < 0) ?? 'steady-module';
}

function changes(host, dirs, random) {
  const anyOne = () => `changing-${['module', 'server', 'script'][Math.floor(random() * 3)]}`;
  let version = 0;
  const update = (id) => {
    const file = join(dirs[id], id.endsWith('script') ? 'mosael.plugin.json' : 'mercury-plugin.json');
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version: `1.0.${++version}` }));
    return host.plugins.update(id);
  };
  const rollBack = async (id) =>
    (await host.plugins.info(id)).previousVersion ? host.plugins.rollback(id) : update(id);
  return Object.entries({
    updates: () => update(anyOne()),
    rollbacks: () => rollBack(anyOne()),
    'new settings': () => host.settings.set(anyOne(), 'note', String(random())),
  });
}

function ailments(host, random) {
  const ail = async (text) => {
    const id = random() < 0.5 ? 'ailing-module' : 'ailing-server';
    await host.tools.call(`${id}__echo`, { text }, { role: 'owner', signal: AbortSignal.timeout(300) });
    await host.plugins.disable(id);
    await host.plugins.enable(id);
  };
  return Object.entries({ kills: () => ail('die'), hangs: () => ail('hang') });
}
