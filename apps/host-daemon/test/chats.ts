import type { Api, ChatEvent } from '@plugyard/host-daemon/client';
import { expect, onTestFinished } from 'vitest';
import { OWNER } from '../../../test/support/host.ts';
import { mercuryManifest } from '../../../test/support/manifests.ts';
import { reader } from '../../../test/support/reader.ts';

export const OWNER_ID = '15550100001@s.whatsapp.net';

/** A channel plugin with no service behind it: a test plays the service through its `emit` and `seen` tools. */
export function channelPlugin(id = 'phone', type = 'whatsapp', permissions = {}) {
  const tools = ['emit', 'seen', 'call_owner'].map((name) => ({ name, description: 'For the test.' }));
  const fields = { owner: { type: 'string', default: '+15550100001' }, members: { type: 'string' } };
  return {
    'mercury-plugin.json': mercuryManifest({
      id,
      engines: { mercury: '>=1.4.0', pluginApi: '^1.2.0' },
      server: { command: 'node', args: ['server.mjs'] },
      contributes: { channel: { type }, tools },
      permissions,
      settings: { version: 1, fields },
    }),
    'server.mjs': `
      import { readFileSync } from 'node:fs';
      import { basename } from 'node:path';
      import { createInterface } from 'node:readline';
      const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
      const status = (params) => send({ method: 'mercury/channel/status', params });
      const seen = [];
      const tools = {
        emit: ({ encoded }) => send(JSON.parse(Buffer.from(encoded, 'hex'))),
        call_owner: ({ reason }) => (seen.push({ method: 'call_owner', params: { reason } }), reason === 'busy' ? 'busy' : 'answered'),
        seen: () => JSON.stringify(seen),
      };
      const methods = {
        'notifications/initialized': () => status({ state: 'connected' }),
        'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name })) }),
        'tools/call': ({ name, arguments: input }) => ({ content: [{ type: 'text', text: tools[name](input) ?? '' }] }),
        'mercury/channel/sendFile': (params) => void (params.text = basename(params.path) + ': ' + readFileSync(params.path)),
        'mercury/channel/unlink': () => status({ state: 'logged-out' }),
        'mercury/channel/pair': ({ phone }) => status({ state: 'pairing', ...(phone ? { pairCode: 'CODE-' + phone } : { qr: 'a-qr' }) }),
      };
      createInterface({ input: process.stdin }).on('line', (line) => {
        const message = JSON.parse(line);
        if (message.method !== 'tools/call') seen.push(message);
        const result = methods[message.method]?.(message.params) ?? {};
        if (message.id && message.method) send({ id: message.id, result });
      });`,
  };
}

/** The service's side of a `channelPlugin`. */
export function playChannel(api: Api, id = 'phone') {
  async function emit(method: string, params: object, more = {}) {
    // Encoded, so that the call log's copy of this input is not taken for a leak of the message.
    const encoded = Buffer.from(JSON.stringify({ method: `mercury/${method}`, params, ...more })).toString('hex');
    expect(await api.tools.call(`${id}__emit`, { encoded }, OWNER)).toMatchObject({ ok: true });
  }
  const seen = async (): Promise<any[]> => JSON.parse(((await api.tools.call(`${id}__seen`, {}, OWNER)) as any).text);
  const sent = async () =>
    (await seen()).filter(({ method }) => /channel\/send/.test(method)).map(({ params }) => params.text as string);
  return {
    emit,
    seen,
    sent,
    write: (text: string, from = OWNER_ID) =>
      emit('channel/message', { id: crypto.randomUUID(), chatId: from, senderId: from, text }),
    reply: reader(sent),
    /** Sends a request of the plugin's, and gives the host's answer. */
    async request(method: string, params: object) {
      const id = crypto.randomUUID();
      await emit(method, params, { id });
      const answer = async () => (await seen()).find((message) => message.id === id);
      await expect.poll(answer).toBeDefined();
      return (await answer()).result;
    },
  };
}

/** The owner in the terminal's chat. */
export async function openTerminal(api: Api) {
  const events: ChatEvent[] = [];
  const leaving = new AbortController();
  const left = api.chat.open((event) => events.push(event), leaving.signal);
  const leave = () => (leaving.abort(), left);
  onTestFinished(() => leave().catch(() => {}));
  await expect.poll(() => events[0]).toEqual({ type: 'ready' });
  return {
    events,
    leave,
    write: (text: string) => api.chat.send(text, text),
    /** Waits for a notice or a question. */
    reply: reader(() => events.flatMap((event) => ('markdown' in event ? event.markdown : []))),
  };
}
