// Requests of every kind, while some plugins are killed and hung, others are changed, and servers come and go.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { echoModule, echoServer } from '../support/echo-plugins.mjs';
import { hostWith } from '../support/setup.mjs';
import { requestsOn } from './mixed/requests.mjs';
import { AGENT, openRig } from './mixed/rig.mjs';
import { ailments, changes, visits } from './mixed/upsets.mjs';
import { descendantsOf, eventually, openDescriptors, seededRandom, settledMemory } from './observe.mjs';

const IN_FLIGHT = 24;

export async function run({ isShort }) {
  const total = isShort ? 20_000 : 200_000;
  const random = seededRandom(2027);
  const descriptorsBefore = await descriptorsOfAnIdleProcess();
  const rig = await openRig();
  const { host, home, tokens } = rig;
  const requests = requestsOn(rig);
  const upsetters = [changes(rig, random), ailments(rig, random), visits(rig)];

  const rows = new Uint8Array(total);
  const problems = [];
  host.subscribe(
    ({ type, error, call }) => {
      if (type === 'error') problems.push(error);
      else if (call.status !== 'running' && call.caller === AGENT.name)
        rows[Number(/call-(\d+)/.exec(JSON.stringify(call.input))[1])]++;
    },
    ['call', 'error'],
  );

  let [sent, failed] = [0, 0];
  const upsets = {};
  async function callUpTo(count) {
    const lane = async () => {
      while (sent < count) {
        const text = `call-${sent++}`;
        const { name, send, mayFail } = pick(requests, random());
        const answer = await send(text).catch((cause) => {
          throw new Error(`A request failed: ${name}`, { cause });
        });
        if (mayFail && answer === undefined) failed++;
        else assert.equal(answer, text, `A request got the answer to another: ${name}`);
      }
    };
    const upsetting = async (kinds) => {
      while (sent < count) {
        for (const [name, upset] of Object.entries(kinds)) {
          await upset();
          upsets[name] = (upsets[name] ?? 0) + 1;
          await sleep(50);
        }
      }
    };
    await Promise.all([...Array.from({ length: IN_FLIGHT }, lane), ...upsetters.map(upsetting)]);
    for (const id of Object.keys(rig.dirs)) await host.plugins.enable(id);
    return settledMemory();
  }

  const warm = await callUpTo(total / 4);
  const last = await callUpTo(total);
  await rig.close();

  assert.deepEqual(problems, []);
  assert.equal(
    rows.findIndex((count) => count !== 1),
    -1,
    'A call has no log row, or more than one.',
  );
  assert.ok(failed > 0, 'No plugin was upset enough to fail a call.');
  assert.ok(tokens.expired > 0 && tokens.renewed > 0, 'No token expired and was renewed.');
  await checkNothingIsLeft(home, descriptorsBefore);
  // The short form ends before the heap has reached its working size, so there only what is live is compared.
  const kind = isShort ? 'heap' : 'rss';
  assert.ok(last[kind] <= warm[kind] * 1.2, `Memory grew from ${warm[kind]} to ${last[kind]} MB.`);
  const done = Object.entries({ ...upsets, 'renewed tokens': tokens.renewed })
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');
  return `${total} calls, of which ${failed} to the ailing plugins failed, with ${done}. Memory ${warm.rss} → ${last.rss} MB, heap ${warm.heap} → ${last.heap} MB.`;
}

function pick(requests, chance) {
  let left = chance * 100;
  return requests.find(({ share }) => (left -= share) < 0) ?? requests[0];
}

async function checkNothingIsLeft(home, descriptorsBefore) {
  assert.deepEqual(readdirSync(join(home, 'tmp')), []);
  const ofVisitors = readdirSync(home, { recursive: true }).filter((path) => path.includes('visitor-'));
  assert.deepEqual(ofVisitors, []);
  await eventually(() => assert.deepEqual(descendantsOf(process.pid), []));
  await eventually(() => {
    const left = descriptorsBesideTheStore(home);
    assert.ok(left.length <= descriptorsBefore, `Descriptors were left open: ${left.join(', ')}`);
  });
}

/** Node opens a few for good with its first child process and its first thread. */
async function descriptorsOfAnIdleProcess() {
  const { host, home } = await hostWith([echoModule(), echoServer()]);
  await host.close();
  await eventually(() => assert.deepEqual(descendantsOf(process.pid), []));
  return descriptorsBesideTheStore(home).length + 3;
}

/** The SQLite driver lets go of the store's files only when its statements are collected. */
function descriptorsBesideTheStore(home) {
  return openDescriptors().filter((target) => !target.startsWith(join(home, 'plugyard.db')));
}
