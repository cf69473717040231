// The daemon gets SIGKILL at random moments, while it is saving things and running plugins.
import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@plugyard/host-daemon/client';
import { echoScript, echoServer, mercuryManifest } from '../support/echo-plugins.mjs';
import { folder, hostWith, serve } from '../support/setup.mjs';
import { descendantsOf, eventually, isAlive, seededRandom } from './observe.mjs';

const TOKEN = 'the-soak-token';

/** Tells what it was given without giving it away, since a secret in a result would be masked. */
const KEEPER = `
  import { createHash } from 'node:crypto';
  export const activate = (ctx) => ctx.tools.register({
    name: 'echo',
    execute: () => ({ note: ctx.settings.get('note'), secret: createHash('sha256').update(ctx.secrets.get('KEPT') ?? '').digest('hex') }),
  });`;

/** A channel with no service behind it. Call-backs can be planned only where there is one that can ring the owner. */
const PHONE = `
  import { createInterface } from 'node:readline';
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id } = JSON.parse(line);
    if (id) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: { tools: [{ name: 'call_owner' }] } }));
  });`;

const hashOf = (value) => createHash('sha256').update(value).digest('hex');

export async function run({ isShort }) {
  const rounds = isShort ? 5 : 100;
  const random = seededRandom(9);
  const keeper = folder({
    'mercury-plugin.json': mercuryManifest('keeper', {
      kind: 'in-process',
      entry: 'index.mjs',
      permissions: { secrets: ['KEPT'] },
    }),
    'index.mjs': KEEPER,
  });
  const phone = folder({
    'mercury-plugin.json': mercuryManifest('phone', {
      kind: 'out-of-process',
      server: { command: 'node', args: ['server.mjs'] },
      contributes: { channel: { type: 'whatsapp' }, tools: [{ name: 'call_owner', description: 'Ring the owner.' }] },
      settings: { fields: { owner: { type: 'string', default: '+12025550100' } } },
    }),
    'server.mjs': PHONE,
  });
  const { host, home } = await hostWith([keeper, phone, echoServer(), echoScript()]);
  await host.settings.set('keeper', 'note', '0');
  await host.secrets.set('keeper', 'KEPT', 'secret-0');
  await host.close();

  // The last number that the daemon acknowledged for each. The one after it may or may not have been saved.
  const kept = { setting: 0, secret: 0, assets: new Map(), callBacks: [], cancelled: 0 };
  for (let round = 0; round <= rounds; round++) {
    const daemon = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN } });
    try {
      const api = await connect({ url: daemon.url, token: TOKEN });
      const say = await openChat(api);
      await verify(api, say, kept);
      if (round === rounds) break;
      const working = Promise.all(jobs(api, say, kept, { round, random }).map(repeatUntilGone));
      await Promise.race([working, sleep(random() * 600)]);
      const children = descendantsOf(daemon.pid);
      await daemon.stop('SIGKILL');
      await working;
      await eventually(() => assert.deepEqual(children.filter(isAlive), []));
    } finally {
      await daemon.stop();
    }
  }
  assert.deepEqual(readdirSync(join(home, 'tmp')), []);
  return `${rounds} kills lost none of ${kept.setting} settings, ${kept.secret} secrets, ${kept.assets.size} assets and ${kept.callBacks.length} call-backs, and left no process.`;
}

/** Gives a function that says something in the owner's chat, and resolves with the answer. */
async function openChat(api) {
  const events = new EventEmitter();
  const gone = api.chat.open((event) => events.emit(event.type, event), new AbortController().signal);
  const next = (type) => Promise.race([once(events, type), gone]);
  await next('ready');
  await eventually(async () => assert.equal((await api.plugins.info('phone')).status, 'running'));
  return async (message) => (await Promise.all([next('notice'), api.chat.send(message, randomUUID())]))[0][0].markdown;
}

function jobs(api, say, kept, { round, random }) {
  const call = async (name) => {
    const { error } = await api.tools.call(name, { text: 'hello' });
    if (error) throw error;
  };
  return [
    () => api.settings.set('keeper', 'note', String(kept.setting + 1)).then(() => kept.setting++),
    () => api.secrets.set('keeper', 'KEPT', `secret-${kept.secret + 1}`).then(() => kept.secret++),
    async () => {
      const content = `asset ${kept.assets.size}`;
      kept.assets.set(
        (await api.assets.addBytes(Readable.from([Buffer.from(content)]), { name: 'note.txt' })).id,
        content,
      );
      await sleep(30);
    },
    async () => {
      await sleep(random() * 300);
      const topic = `round ${round} item ${kept.callBacks.length}`;
      assert.match(await say(`/call in 20 days about ${topic}`), /call you/i);
      kept.callBacks.push(topic);
    },
    () => call('server__echo'),
    () => call('script__echo'),
  ];
}

async function repeatUntilGone(job) {
  try {
    for (;;) await job();
  } catch (error) {
    if (error.code !== 'DAEMON_UNAVAILABLE') throw error;
  }
}

async function verify(api, say, kept) {
  const planned = await say('/calls');
  for (const topic of kept.callBacks.slice(kept.cancelled)) assert.ok(planned.includes(topic), 'A call-back was lost.');
  // Only so many may be planned at once.
  await say('/calls cancel all');
  kept.cancelled = kept.callBacks.length;

  const { data } = await api.tools.call('keeper__echo');
  assert.ok([kept.setting, kept.setting + 1].includes(Number(data.note)), 'A setting was lost.');
  assert.ok(
    [kept.secret, kept.secret + 1].some((number) => hashOf(`secret-${number}`) === data.secret),
    'A secret was lost.',
  );
  const listed = await api.assets.list({ limit: 10_000 });
  const ids = new Set(listed.map(({ id }) => id));
  for (const id of kept.assets.keys()) assert.ok(ids.has(id), 'An asset was lost.');
  // The newest are the ones that the last kill could have hurt. One that was never acknowledged must be whole too.
  for (const { id } of listed.slice(0, 25))
    assert.match(await text(await api.assets.read(id)), new RegExp(`^${kept.assets.get(id) ?? 'asset \\d+'}$`));
  assert.equal((await api.doctor()).checks.find(({ name }) => name === 'store').status, 'ok');
}
