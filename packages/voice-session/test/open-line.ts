import { setImmediate } from 'node:timers/promises';
import {
  type ApprovalDecision,
  type Attachment,
  deferred,
  type JsonObject,
  memoryRecords,
  success,
  type Tool,
  type ToolResult,
  type TurnResult,
} from '@plugyard/core';
import { createVoiceSession, type VoiceChannel } from '@plugyard/voice-session';
import { onTestFinished } from 'vitest';
import { fakeClock } from '../../../test/support/clock.ts';

export const tool = { name: 'phone__call_owner', localName: 'call_owner', instance: 'phone' } as Tool;
type OwnerTurn = Parameters<VoiceChannel['runOwnerTurn']>[0];

/** A session between an in-memory plugin and a chat whose turns the test finishes. */
export function openLine({
  type = 'whatsapp' as VoiceChannel['type'],
  zone = 'UTC',
  clock = fakeClock(),
  records = memoryRecords(),
} = {}) {
  const chat: string[] = [];
  const notices: JsonObject[] = [];
  const turns: (OwnerTurn & { finish: (text: string) => void })[] = [];
  const prompts: { signal: AbortSignal; answer: (decision: ApprovalDecision) => void }[] = [];
  const rings: { input: unknown; finish: (result: ToolResult | string) => Promise<void> }[] = [];
  const watchers = new Set<(file: Attachment) => void>();
  const exit = deferred<undefined>();
  const voice = createVoiceSession({
    clock,
    records,
    timeZone: () => zone,
    tools: {
      list: async () => [tool],
      call: (_, input) =>
        new Promise((resolve) => {
          rings.push({
            input,
            finish: (result) => setImmediate(resolve(typeof result === 'string' ? success(result) : result)),
          });
        }),
    },
    channel: {
      id: 'phone',
      type,
      isOwner: (id, phone) => (phone || id) === 'owner',
      runOwnerTurn: (turn) =>
        new Promise<TurnResult>((resolve) => {
          turns.push({ ...turn, finish: (text) => resolve({ text, assets: [] }) });
          turn.signal.addEventListener('abort', () =>
            resolve({ text: '', assets: [], error: { code: 'CANCELLED', message: 'Stopped.' } }),
          );
        }),
      tellOwner: (markdown) => void chat.push(markdown),
      askApproval: (_, signal) => new Promise((answer) => prompts.push({ signal, answer })),
      watchOwnerFiles(watcher) {
        watchers.add(watcher);
        return () => watchers.delete(watcher);
      },
      whenConnected: async () => true,
    },
  });
  onTestFinished(() => voice.close());
  const handle = voice.attach({
    request: async () => ({}),
    notify: (method, params) => void notices.push({ method: method.replace('mercury/call/', ''), ...params }),
    listen: () => undefined,
    closed: exit.promise,
  });
  const send = async (method: string, params: JsonObject = {}) =>
    (await handle(`mercury/call/${method}`, { callId: 'c1', ...params })) as JsonObject;
  return {
    voice,
    clock,
    records,
    chat,
    notices,
    turns,
    prompts,
    rings,
    send,
    pickUp: () => send('incoming', { from: 'owner', voiceReady: true }),
    command: (name: string, text = '') => voice.commands.find((command) => command.name === name)!.run(text),
    post: (name: string) =>
      watchers.forEach((watcher) => watcher({ name, mimeType: 'image/png', bytes: new Uint8Array() })),
    crash: () => exit.resolve(undefined),
    pass: (ms: number) => setImmediate(clock.advance(ms)),
  };
}
