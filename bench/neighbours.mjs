// An honest server's call rate, alone and beside a plugin or a client that takes more than its share.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '@plugyard/host-daemon/client';
import { serverWith } from './soak/daemon-probe.mjs';
import { COSTLY_CALLS, times, TOOLS } from './support/costly-input.mjs';
import { echoServer } from './support/echo-plugins.mjs';
import { alternate, perSecond } from './support/measure.mjs';
import { OFFENCES, offender } from './support/offenders.mjs';
import { hostWith, plugyard, serve } from './support/setup.mjs';

/** Long enough for a burst to be spent, and for a crowd to be noticed. */
const SETTLE_MS = 2500;
const WINDOW_MS = 4000;

export async function run({ rounds = 3 } = {}) {
  return [...(await besidePlugins(rounds)), ...(await besideClients(rounds))];
}

/** Through a daemon, where the other client sends its next call as soon as the last is answered. */
async function besideClients(rounds) {
  const { host, home } = await hostWith([echoServer(), serverWith('strict', TOOLS)]);
  await host.close();
  const { token } = JSON.parse(await plugyard(home, 'tokens', 'create', 'other', '--asks-itself', '--json'));
  const { url, stop } = await serve(home, { env: { PLUGYARD_TOKEN: 'the-bench-token' } });
  const api = await connect({ url, token: 'the-bench-token' });
  async function rate() {
    const began = performance.now();
    let count = 0;
    const lane = async () => {
      for (; performance.now() - began < WINDOW_MS; count++)
        assert.ok((await api.tools.call('server__echo', { text: 'hello' })).ok);
    };
    await Promise.all(times(8, lane));
    return (count * 1000) / (performance.now() - began);
  }
  async function rateBeside({ tool, input, atOnce = 1 }) {
    const body = Buffer.from(JSON.stringify({ name: `strict__${tool}`, input: input() }));
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const done = new AbortController();
    const offend = async () => {
      for (;;) {
        const response = await fetch(`${url}/api/tools/call`, { method: 'POST', headers, body, signal: done.signal });
        assert.match(await response.text(), /"done"|INPUT_INVALID.*(takes|too long|must be string)/);
      }
    };
    const offending = Promise.all(times(atOnce, offend)).catch((error) => assert.ok(done.signal.aborted, error));
    const figure = await rate().finally(() => done.abort());
    await offending;
    return figure;
  }
  try {
    await rate();
    const rows = [];
    for (const [offence, costly] of Object.entries(COSTLY_CALLS)) {
      const figures = await alternate({ ours: () => rateBeside(costly), peer: rate }, { rounds, warmUps: 0 });
      const work = `API calls beside a client that keeps sending ${offence}`;
      rows.push({ work, unit: 'calls/s', ...figures, peerName: 'Alone', higherIsBetter: true, target: 0.5 });
    }
    return rows;
  } finally {
    await stop();
  }
}

async function besidePlugins(rounds) {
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
