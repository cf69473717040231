import { type JsonObject, type RpcHandler, type RpcPeer, type SentCall, systemClock, type Tools } from '@plugyard/core';
import { CallBacks } from './call-backs/call-backs.js';
import { callBackCommands } from './call-backs/commands.js';
import { callBackTools } from './call-backs/tool.js';
import { Switchboard } from './calls/switchboard.js';
import { textOf } from './calls/wire.js';
import type { ChatCommand, Deps, VoiceOptions } from './options.js';

/** The host's side of one channel instance's calls. It outlives the plugin's processes. */
export interface VoiceSession {
  /** Call it at each start of the plugin. Returns the handler of that process's `mercury/call/*` messages. */
  attach(peer: RpcPeer): RpcHandler;
  /**
   * Says that the host is running `call_owner`, which entitles the plugin to one outgoing call in the next 3 minutes.
   * Call-backs do so themselves. The returned function revokes that.
   */
  expectCall(): () => void;
  /** Give it every call of the channel's tools, and it does `expectCall` for those that need it. */
  noteCall: (call: SentCall) => void;
  /** `/call` and `/calls`. */
  readonly commands: ChatCommand[];
  /** `plan_call`, for the agent to have beside the host's tools. */
  readonly tools: Tools;
  /** Ends the calls and their work. Call-backs stay in the records. */
  close(): void;
}

export function createVoiceSession(options: VoiceOptions): VoiceSession {
  const { clock = systemClock, timeZone = () => undefined, onError = () => undefined } = options;
  const deps: Deps = { ...options, clock, timeZone, onError };
  const switchboard = new Switchboard(deps);
  const callBacks = new CallBacks(deps, () => switchboard.expectCall());

  const schedule = async ({ when, topic }: JsonObject): Promise<JsonObject> => ({
    ...(await callBacks.schedule([{ when: textOf(when), topic: textOf(topic) }])),
  });

  return {
    attach(peer) {
      void peer.closed.then(() => switchboard.hangUpAll(peer));
      const handlers = new Map<string, (params: JsonObject) => ReturnType<RpcHandler>>([
        ['mercury/call/incoming', (params) => switchboard.incoming(params, peer)],
        ['mercury/call/briefing', (params) => switchboard.briefing(params, peer)],
        ['mercury/call/ask', (params) => switchboard.ask(params)],
        ['mercury/call/approve', (params) => switchboard.approve(params)],
        ['mercury/call/stop', (params) => switchboard.stop(params)],
        ['mercury/call/ended', (params) => switchboard.ended(params)],
        ['mercury/call/schedule', schedule],
      ]);
      return (method, params) => handlers.get(method)?.(params);
    },
    expectCall: () => switchboard.expectCall(),
    noteCall: (call) => callBacks.noteCall(call),
    commands: callBackCommands(callBacks),
    tools: callBackTools(deps, callBacks),
    close() {
      callBacks.close();
      switchboard.close();
    },
  };
}
