// Messages through the whole path: a jailed channel plugin, the daemon's stored inbox, the agent, a model on loopback
// that answers at once, and the stored outbox.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { mercuryManifest } from './support/echo-plugins.mjs';
import { alternate, milliseconds } from './support/measure.mjs';
import { folder, plugyard, serve } from './support/setup.mjs';

const CHATS = 200;
const LONG_HISTORY = 3000;
/** As many turns as the agent keeps. */
const SHORT_HISTORY = 30;

const numbers = Array.from({ length: CHATS + 3 }, (_, index) => String(15550100100 + index));
const [long, short, fresh, ...crowd] = numbers;

export async function run() {
  const model = await serveModel();
  const home = folder();
  await plugyard(home, 'plugins', 'install', loadChannel(), '--yes');
  const token = 'the-benchmarks-token';
  const daemon = await serve(home, {
    env: { PLUGYARD_TOKEN: token, OPENAI_API_KEY: 'none', OPENAI_BASE_URL: model.url },
  });

  /** Milliseconds for each message. It throws if any chat's replies are out of order. */
  async function converse(chats, count, text) {
    const elapsed = await milliseconds(async () => {
      const response = await fetch(`${daemon.api}/tools/call`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ name: 'load__converse', input: { chats, count, text } }),
      });
      const result = await response.json();
      if (!result.ok) throw new Error(result.error.message);
    });
    return elapsed / (chats.length * count);
  }
  async function firstMessages(count) {
    let total = 0;
    for (let n = 0; n < count; n++) {
      await converse([fresh], 1, '/new');
      total += await converse([fresh], 1);
    }
    return total / count;
  }
  async function oneByOne(chat, count) {
    let total = 0;
    for (let n = 0; n < count; n++) total += await converse([chat], 1);
    return total / count;
  }

  try {
    for (let said = 0; said < LONG_HISTORY; said += 500) await converse([long], 500);
    const history = await alternate({
      long: () => oneByOne(long, 20),
      async short() {
        await converse([short], 1, '/new');
        await converse([short], SHORT_HISTORY);
        return oneByOne(short, 20);
      },
      none: () => firstMessages(20),
    });
    const load = await alternate(
      { crowd: () => converse(crowd, 5), alone: () => converse([long], 200) },
      { rounds: 5 },
    );
    const ofLong = {
      work: `A chat message after ${LONG_HISTORY} others`,
      unit: 'ms',
      ours: history.long,
      higherIsBetter: false,
    };
    return [
      {
        work: `A chat message, with ${CHATS} chats at once and each in order`,
        unit: 'ms',
        ours: load.crowd,
        peer: load.alone,
        peerName: 'One chat alone',
        higherIsBetter: false,
        target: 0.8,
      },
      { ...ofLong, peer: history.short, peerName: `After ${SHORT_HISTORY}`, target: 0.8 },
      { ...ofLong, peer: history.none, peerName: 'The first of a chat' },
    ];
  } finally {
    await daemon.stop();
    model.close();
  }
}

/** Repeats the last message. */
async function serveModel() {
  const server = createServer((request, response) => {
    void json(request).then(({ messages }) => {
      const choice = { delta: { content: messages.at(-1).content }, finish_reason: 'stop' };
      response.setHeader('content-type', 'text/event-stream');
      response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
    });
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: CHATS * 2 }), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/v1`, close: () => server.close() };
}

/** Its tool writes `count` numbered messages in each chat at once, and ends when every one has its reply. */
function loadChannel() {
  const text = (value) => ({ type: 'string', default: value });
  return folder({
    'mercury-plugin.json': mercuryManifest('load', {
      kind: 'out-of-process',
      engines: { mercury: '>=1.4.0', pluginApi: '^1.1.0' },
      server: { command: 'node', args: ['server.mjs'] },
      contributes: {
        channel: { type: 'whatsapp' },
        tools: [{ name: 'converse', description: 'Writes messages.', timeoutMs: 300_000 }],
      },
      settings: { version: 1, fields: { owner: text('+15550100001'), members: text(numbers.join()) } },
    }),
    'server.mjs': `
      import { createInterface } from 'node:readline';
      const send = (message) => process.stdout.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n');
      const notify = (name, params) => send({ method: 'mercury/channel/' + name, params });
      let call;
      function converse(id, { chats, count, text }) {
        call = { id, isChecked: !text, left: chats.length * count, next: new Map() };
        for (let n = 0; n < count; n++)
          for (const chatId of chats) notify('message', { id: crypto.randomUUID(), chatId, senderId: chatId, text: text ?? 'message ' + n });
      }
      function hear({ chatId, text }) {
        const n = call.next.get(chatId) ?? 0;
        call.next.set(chatId, n + 1);
        if (call.isChecked && text !== 'message ' + n) send({ id: call.id, error: { code: 1, message: 'Reply ' + n + ' in a chat was: ' + text } });
        else if (--call.left === 0) send({ id: call.id, result: { content: [] } });
      }
      createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method, params } = JSON.parse(line);
        if (method === 'tools/call') return converse(id, params.arguments);
        if (method === 'notifications/initialized') notify('status', { state: 'connected' });
        if (id) send({ id, result: method === 'tools/list' ? { tools: [{ name: 'converse' }] } : {} });
        if (method === 'mercury/channel/send') hear(params);
      });`,
  });
}
