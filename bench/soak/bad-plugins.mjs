// Plugins that hang, are refused, exit, time out or wreck their own process cost the others nothing.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { echoScript, mercuryManifest } from '../support/echo-plugins.mjs';
import { milliseconds } from '../support/measure.mjs';
import { folder } from '../support/setup.mjs';
import { answerTo, serverManifest, serverWith, withNeighbours } from './daemon-probe.mjs';
import { eventually } from './observe.mjs';

const ECHO = [{ name: 'echo' }];

function moduleWith(id, execute, { prelude = '', timeoutMs } = {}) {
  const tools = [{ name: 'echo', description: 'Misbehaves.', readOnly: true, timeoutMs }];
  return folder({
    'mercury-plugin.json': mercuryManifest(id, { kind: 'in-process', entry: 'index.mjs', contributes: { tools } }),
    'index.mjs': `import crypto from 'node:crypto'; import fs from 'node:fs'; ${prelude}
      export const activate = (ctx) => ctx.tools.register({ name: 'echo', execute: ${execute} });`,
  });
}

const namesIn = async (api) => (await api.tools.list()).map(({ name }) => name);

function casesFor(rounds) {
  return {
    async 'a server that never answers initialize'({ api }) {
      await api.plugins.install(
        serverWith('mute', ECHO, 'if (process.env.note) await new Promise((r) => setTimeout(r, 6e5));'),
      );
      await api.settings.set('mute', 'note', 'hang');
      const tookMs = await milliseconds(async () => {
        for (let round = 0; round < rounds; round++) assert.ok((await namesIn(api)).includes('neighbour__echo'));
      });
      assert.ok(tookMs < 20_000, `The listings took ${Math.round(tookMs)} ms.`);
      await api.plugins.disable('mute');
    },

    async 'a server that answers 401, and then gets other credentials'({ api, statusOf }) {
      let requests = 0;
      const remote = createServer((request, response) => {
        requests++;
        const { 'x-key': key = '' } = request.headers;
        if (!key.startsWith('account-')) return void response.writeHead(401).end();
        if (request.method !== 'POST') return void response.writeHead(405).end();
        void json(request).then((message) => {
          if (message.id === undefined) return response.writeHead(202).end();
          response
            .writeHead(200, { 'content-type': 'application/json' })
            .end(answerTo(message, [{ name: key.slice(8) }]));
        });
      });
      await once(remote.listen(0, '127.0.0.1').unref(), 'listening');
      const runtime = {
        transport: 'http',
        url: `http://127.0.0.1:${remote.address().port}`,
        headers: { 'X-Key': '${KEY}' },
      };
      await api.plugins.install(folder({ 'mosael.plugin.json': serverManifest('remote', runtime) }));
      const before = requests;
      for (let round = 0; round < rounds; round++) await api.tools.list();
      assert.equal(requests, before);
      assert.match(await statusOf('remote'), /^needs-/);
      for (let round = 0; round < rounds; round++) {
        await api.secrets.set('remote', 'KEY', `account-tool${round}`);
        await eventually(async () => assert.ok((await namesIn(api)).includes(`remote__tool${round}`)));
      }
      await api.plugins.disable('remote');
    },

    async 'a plugin that throws at start'({ api }) {
      const { status, detail } = await api.plugins.install(
        moduleWith('thrower', '() => 1', { prelude: 'throw new Error("No database.");' }),
      );
      assert.match(`${status} ${detail}`, /^(failed|restarting) .*No database/s);
      await api.plugins.disable('thrower');
    },

    async 'a server that exits with 0 when idle'({ api, call, statusOf }) {
      await api.plugins.install(
        serverWith('tidy', ECHO, 'globalThis.onCall = () => setTimeout(() => process.exit(0), 200);'),
      );
      for (let round = 0; round < rounds; round++) {
        assert.equal((await call('tidy__echo')).text, 'done');
        await eventually(async () => assert.equal(await statusOf('tidy'), 'ready'));
      }
    },

    async 'calls that time out together'({ api, call, clientWith }) {
      await api.plugins.install(
        moduleWith('slow', '({ hang }) => hang ? new Promise(() => {}) : "done"', { timeoutMs: 1000 }),
      );
      const reader = await clientWith('reader', { readOnly: true });
      const results = await Promise.all(
        Array.from({ length: rounds }, () => reader.tools.call('slow__echo', { hang: true })),
      );
      assert.deepEqual(new Set(results.map(({ error }) => error.code)), new Set(['TIMED_OUT']));
      assert.equal((await call('slow__echo')).text, 'done');
    },

    async 'an update that imports a missing module'({ api, call }) {
      const dir = echoScript('updated');
      await api.plugins.install(dir);
      writeFileSync(join(dir, 'main.py'), 'import no_such_module\n');
      await assert.rejects(api.plugins.install(dir), /no_such_module/);
      assert.ok((await call('updated__echo', { text: 'old' })).ok);
    },

    async 'modules from a folder that wreck their process'({ api, call }) {
      const wrecks = {
        allocator: `() => 'x'.repeat(150e6).split('').length`,
        leaker: `() => { for (;;) fs.openSync(new URL(import.meta.url)); }`,
        hasher: `() => new Promise(() => { for (let job = 0; job < 4; job++) crypto.pbkdf2('a', 'b', 1e9, 64, 'sha512', () => {}); })`,
      };
      for (const [id, execute] of Object.entries(wrecks)) {
        await api.plugins.install(moduleWith(id, execute, { timeoutMs: 2000 }));
        assert.equal((await call(`${id}__echo`)).ok, false);
        await api.plugins.disable(id);
      }
    },
  };
}

const IDLE_CASE = {
  async 'a server that nobody uses'({ api, call, statusOf }) {
    await api.plugins.install(serverWith('idle', ECHO));
    await api.plugins.setLimit('idle', 'idleMinutes', 1);
    await call('idle__echo');
    await new Promise((resolve) => setTimeout(resolve, 60_000));
    await eventually(async () => assert.equal(await statusOf('idle'), 'ready'));
  },
};

export async function run({ isShort }) {
  const cases = isShort ? casesFor(7) : { ...casesFor(50), ...IDLE_CASE };
  const { slowest } = await withNeighbours(cases);
  return `${Object.keys(cases).length} kinds of bad plugin. The neighbours' slowest answer took ${slowest.ms} ms, beside ${slowest.name}.`;
}
