// One plugin after another takes more than its share. Only that one is slowed or refused.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGateway } from '@plugyard/mcp-gateway';
import { echoServer } from '../support/echo-plugins.mjs';
import { OFFENCES, offender } from '../support/offenders.mjs';
import { hostWith } from '../support/setup.mjs';
import { descendantsOf, eventually, settledMemory } from './observe.mjs';

/** Of one core, while nobody calls the host. CPU time, unlike a call rate, does not depend on how busy the machine is. */
const MAX_CPU_SHARE = 0.25;
const MAX_GROWTH_MB = 300;
const LARGE = 'x'.repeat(10e6);

export async function run({ isShort }) {
  const { host, call } = await hostWith([echoServer(), offender()]);
  const logged = (pattern) =>
    eventually(async () => assert.match(JSON.stringify(await host.plugins.logs('offender', { limit: 1000 })), pattern));
  async function offend(script, check) {
    await host.plugins.enable('offender');
    await call('offender__echo', { text: script });
    await check();
    assert.equal((await call('server__echo', { text: 'still here' })).text, 'still here');
    await host.plugins.disable('offender');
  }

  try {
    let worstShare = 0;
    for (const [offence, { script, warning }] of Object.entries(OFFENCES)) {
      let isNoticed = !warning;
      const unsubscribe = host.subscribe(({ entry }) => (isNoticed ||= warning.test(entry.message)), ['log']);
      await offend(script, async () => {
        await eventually(() => assert.ok(isNoticed, `Nobody noticed a plugin that ${offence}.`));
        unsubscribe();
        const share = await cpuShare(isShort ? 2000 : 20_000);
        assert.ok(share < MAX_CPU_SHARE, `A plugin that ${offence} took ${Math.round(share * 100)}% of the host.`);
        worstShare = Math.max(worstShare, share);
      });
    }
    await offend('for n in $(seq 300); do sleep 600 & done; wait', () => logged(/limit of 256 processes/));
    await host.plugins.setLimit('offender', 'dataLimitMb', 20);
    await offend('head -c 30000000 /dev/urandom > ~/junk', () => logged(/20 MB of data/));
    await host.plugins.setLimit('offender', 'dataLimitMb', '');

    const { heap } = await settledMemory();
    const growth = [];
    const grown = async () => growth.push((await settledMemory()).heap - heap);
    await offend('deaf', () => sendToDeafServer(host).then(grown));
    await offend('true', () => askAsDeafClient(host, grown));
    assert.ok(Math.max(...growth) < MAX_GROWTH_MB, `Unread messages took ${growth.join(' and ')} MB.`);
    await host.close();
    assert.deepEqual(
      descendantsOf(process.pid).filter(({ name }) => /sleep|yes|bwrap/.test(name)),
      [],
    );
    return `No offender took over ${Math.round(worstShare * 100)}% of the host's time, and 500 MB that nobody read took ${Math.round(Math.max(...growth))} MB.`;
  } finally {
    await host.close();
  }
}

async function cpuShare(ms) {
  const [before, startedAt] = [process.cpuUsage(), performance.now()];
  await sleep(ms);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / (performance.now() - startedAt);
}

async function sendToDeafServer(host) {
  let result;
  for (let count = 0; count < 50; count++)
    result = await host.tools.call(
      'offender__echo',
      { text: LARGE },
      { role: 'owner', signal: AbortSignal.timeout(300) },
    );
  assert.equal(result.error.code, 'BUSY');
}

async function askAsDeafClient(host, whileUnread) {
  const gateway = createGateway({ host, serverInfo: { name: 'soak', version: '1.0.0' } });
  const server = createServer((req, res) => gateway.handle(req, res, { id: 'deaf' })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const headers = { 'content-type': 'application/json' };
  async function post(id, method, params) {
    const outgoing = request({ host: '127.0.0.1', port: server.address().port, method: 'POST', headers, agent: false });
    outgoing.on('error', () => {}).end(JSON.stringify({ jsonrpc: '2.0', id, method, params }));
    return (await once(outgoing, 'response'))[0].on('error', () => {});
  }
  try {
    const clientInfo = { name: 'deaf', version: '1.0.0' };
    const opened = await post(0, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    headers['mcp-session-id'] = opened.headers['mcp-session-id'];
    let response;
    for (let id = 1; id <= 63; id++)
      response = await post(id, 'tools/call', { name: 'offender__echo', arguments: { text: 'image' } });
    if (response.statusCode !== 429) assert.fail(`It was still answered: ${(await text(response)).slice(0, 300)}`);
    await whileUnread();
  } finally {
    server.close().closeAllConnections();
    await gateway.close();
  }
}
