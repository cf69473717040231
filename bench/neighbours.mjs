// An honest server's call rate, alone and beside a plugin that takes more than its share.
import { setTimeout as sleep } from 'node:timers/promises';
import { echoServer } from './support/echo-plugins.mjs';
import { alternate, perSecond } from './support/measure.mjs';
import { OFFENCES, offender } from './support/offenders.mjs';
import { hostWith } from './support/setup.mjs';

/** Long enough for a burst to be spent, and for a crowd to be noticed. */
const SETTLE_MS = 2500;

export async function run({ rounds = 3 } = {}) {
  const { host, call } = await hostWith([echoServer(), offender()]);
  const rate = () => perSecond(() => call('server__echo', { text: 'hello' }), { count: 20_000, inFlight: 32 });
  async function rateBeside(script) {
    await host.plugins.enable('offender');
    await call('offender__echo', { text: script });
    await sleep(SETTLE_MS);
    return rate().finally(() => host.plugins.disable('offender'));
  }
  try {
    await rate();
    const rows = [];
    for (const [offence, { script }] of Object.entries(OFFENCES)) {
      const figures = await alternate({ ours: () => rateBeside(script), peer: rate }, { rounds, warmUps: 0 });
      const work = `MCP calls beside a plugin that ${offence}`;
      rows.push({ work, unit: 'calls/s', ...figures, peerName: 'Alone', higherIsBetter: true, target: 0.5 });
    }
    return rows;
  } finally {
    await host.close();
  }
}
