import { type Bridge, type BridgeEvent, type BridgeOptions, createBridge } from '@plugyard/channel-bridge';
import {
  type ApprovalRequest,
  deferred,
  type ErrorInfo,
  type JsonObject,
  memoryRecords,
  type RpcHandler,
  type SettingValues,
  type Turn,
  type TurnResult,
} from '@plugyard/core';
import { onTestFinished, vi } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';

export const OWNER = '15550100001@s.whatsapp.net';
export const MEMBER = '15550100002@s.whatsapp.net';
export const STRANGER = '15550100003@s.whatsapp.net';
export const APPROVAL = { tool: { name: 'files_delete' }, input: { path: 'a.txt' } } as unknown as ApprovalRequest;

export const until = (check: () => unknown) => vi.waitUntil(check, { interval: 2, timeout: 10_000 });

/** Echoes, but asks for an approval on `delete` and works until it is stopped on `hang`. */
async function script({ text, caller, signal }: Turn): Promise<Partial<TurnResult>> {
  if (text.endsWith('delete')) return { text: `decided ${(await caller?.approver?.ask(APPROVAL, signal)) as string}` };
  if (text === 'hang') await new Promise((resolve) => signal.addEventListener('abort', resolve));
  return { text: `re ${text}` };
}

interface Options extends Partial<Omit<BridgeOptions, 'settings'>> {
  settings?: SettingValues;
  reply?: typeof script;
}

/** A bridge between a connected in-memory plugin and a scripted agent. */
export function openChannel({ settings, reply = script, ...options }: Options = {}) {
  const clock = fakeClock();
  const store = memoryRecords();
  let handler: RpcHandler;
  let ending = deferred<ErrorInfo | undefined>();
  let lastId = 0;

  const channel = {
    clock,
    bridge: undefined as unknown as Bridge,
    turns: [] as Turn[],
    events: [] as BridgeEvent[],
    requests: [] as JsonObject[],
    /** All that was ever stored, even if it was deleted later. */
    written: '',
    onRequest: (_method: string): unknown => undefined,
    notify: (method: string, params: JsonObject) => void handler(`mercury/channel/${method}`, params),
    status: (state: string, fields: JsonObject = {}) => channel.notify('status', { state, ...fields }),
    post: (text: string, fields: JsonObject = {}) =>
      channel.notify('message', {
        id: `m${++lastId}`,
        chatId: fields.senderId ?? OWNER,
        senderId: OWNER,
        text,
        ...fields,
      }),
    sent: (chatId?: string) =>
      channel.requests
        .filter((request) => request.method === 'send' && (!chatId || request.chatId === chatId))
        .map(({ text }) => text as string),
    hears: (part: string, chatId?: string) => until(() => channel.sent(chatId).some((text) => text.includes(part))),
    heard: () => channel.turns.map(({ text }) => text),
    drops: () => Object.fromEntries(channel.bridge.info().drops.map(({ reason, count }) => [reason, count])),
    async endPlugin(crash?: ErrorInfo) {
      ending.resolve(crash);
      await ending.promise;
    },
    startPlugin(state = 'connected') {
      ending = deferred();
      channel.bridge.attach({
        closed: ending.promise,
        listen: (listener) => (handler = listener),
        notify: () => undefined,
        async request(name, params) {
          const method = name.replace('mercury/channel/', '');
          const confirmed = channel.onRequest(method);
          channel.requests.push(method === 'pair' ? { method, params } : { method, ...params });
          await confirmed;
          return {};
        },
      });
      channel.status(state);
    },
    async restart(state?: string) {
      await channel.bridge.close();
      start(state);
    },
  };

  function start(state?: string) {
    channel.bridge = createBridge({
      id: 'phone',
      type: 'whatsapp',
      clock,
      settings: () => ({ owner: '+15550100001', members: '+1 555 010 0002', ...settings }),
      records: {
        ...store,
        write(changes) {
          channel.written += JSON.stringify(changes);
          store.write(changes);
        },
      },
      files: { folders: () => [], stage: async ({ name }) => ({ path: `/staged/${name}`, remove: async () => {} }) },
      agent: {
        async runTurn(turn) {
          channel.turns.push(turn);
          return { text: '', assets: [], ...(await reply(turn)) };
        },
      },
      onEvent: (event) => channel.events.push(event),
      ...options,
    });
    channel.startPlugin(state);
  }

  start();
  onTestFinished(() => channel.bridge.close());
  return channel;
}
