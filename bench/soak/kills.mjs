// The daemon gets SIGKILL at random moments, while it is saving things and running plugins.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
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
  const { host, home } = await hostWith([keeper, echoServer(), echoScript()]);
  await host.settings.set('keeper', 'note', '0');
  await host.secrets.set('keeper', 'KEPT', 'secret-0');
  await host.close();

  // The last number that the daemon acknowledged for each. The one after it may or may not have been saved.
  const kept = { setting: 0, secret: 0, assets: new Map() };
  for (let round = 0; round <= rounds; round++) {
    const daemon = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN } });
    try {
      const api = await connect({ url: daemon.url, token: TOKEN });
      await verify(api, kept);
      if (round === rounds) break;
      const working = Promise.all(jobs(api, kept).map(repeatUntilGone));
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
  return `${rounds} kills lost none of ${kept.setting} settings, ${kept.secret} secrets and ${kept.assets.size} assets, and left no process.`;
}

function jobs(api, kept) {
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

async function verify(api, kept) {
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
