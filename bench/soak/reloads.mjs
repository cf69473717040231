// An in-process plugin with a large heap and a timer is loaded again and again.
import assert from 'node:assert/strict';
import { mercuryManifest } from '../support/echo-plugins.mjs';
import { folder, hostWith } from '../support/setup.mjs';
import { openDescriptors, settledMemory } from './observe.mjs';

const PLUGIN = `
  const ballast = Array.from({ length: 100_000 }, (_, index) => ({ index }));
  export function activate(ctx) {
    ctx.timers.setInterval(() => ballast.length, 1000);
    ctx.tools.register({ name: 'echo', execute: () => ctx.settings.get('note') });
  }`;

export async function run({ isShort }) {
  const total = isShort ? 60 : 500;
  const plugin = folder({
    'mercury-plugin.json': mercuryManifest('heavy', { kind: 'in-process', entry: 'index.mjs' }),
    'index.mjs': PLUGIN,
  });
  const { host, call } = await hostWith([plugin]);
  async function reload(count) {
    for (let done = 0; done < count; done++) {
      await host.settings.set('heavy', 'note', `load ${done}`);
      assert.equal((await call('heavy__echo')).text, `load ${done}`);
    }
    return { ...(await settledMemory()), descriptors: openDescriptors().length };
  }
  // V8 doubles its young generation once, by 16 MB, somewhere in these.
  const warm = await reload(90);
  const last = await reload(total);
  await host.close();
  assert.ok(
    last.rss <= warm.rss * 1.2 && last.heap <= warm.heap * 1.2,
    `Memory grew from ${JSON.stringify(warm)} to ${JSON.stringify(last)}.`,
  );
  assert.equal(last.descriptors, warm.descriptors);
  return `${total} reloads. Memory ${warm.rss} → ${last.rss} MB, heap ${warm.heap} → ${last.heap} MB.`;
}
