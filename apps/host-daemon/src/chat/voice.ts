import type { Bridge, Commands } from '@plugyard/channel-bridge';
import type { Tools } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { createVoiceSession, PLAN_CALL, saysAnswered, type VoiceSession } from '@plugyard/voice-session';
import type { ChatHub } from './hub.js';

export const CALL_TOOL = 'call_owner';

export function openVoice(hub: ChatHub, bridge: Bridge): VoiceSession {
  const { host, log } = hub.parts;
  const { id } = bridge;
  const voice = createVoiceSession({
    channel: bridge,
    tools: host.tools,
    records: host.records(`voice:${id}`),
    timeZone: () => hub.known.timeZone,
    onError: ({ code, message }) => log.warn({ plugin: id, code }, message),
    clock: hub.clock,
  });
  const unwatch = watchPlacedCalls(host, id, voice);
  return {
    ...voice,
    close() {
      unwatch();
      voice.close();
    },
  };
}

/** `commands`, with `/call` and `/calls` while there is a session that can place calls. */
export function withCallCommands(commands: Commands, voice: () => VoiceSession | undefined): Commands {
  return {
    list: () => [...commands.list(), ...(voice()?.commands ?? [])],
    async run(name, text, chat) {
      const own = voice()?.commands.find((command) => command.name === name);
      if (own) chat.say(await own.run(text));
      else await commands.run(name, text, chat);
    },
  };
}

/** `tools`, with `plan_call` while there is a session that can place calls. */
export function withCallTools(tools: Tools, voice: () => VoiceSession | undefined): Tools {
  return {
    list: async (caller) => [...(await tools.list(caller)), ...((await voice()?.tools.list(caller)) ?? [])],
    call: (name, ...rest) => ((name === PLAN_CALL && voice()?.tools) || tools).call(name, ...rest),
  };
}

/** An agent, a workflow or the owner may run the tool too, and such a call is as much the host's as a call-back. */
function watchPlacedCalls(host: Host, id: string, voice: VoiceSession): () => void {
  const takeBacks = new Map<number, () => void>();
  return host.subscribe(
    (event) => {
      if (event.type !== 'call') return;
      const { call } = event;
      if (call.instance !== id || !call.tool.endsWith(`__${CALL_TOOL}`) || call.caller === 'call-back') return;
      if (call.status === 'running') return void takeBacks.set(call.id, voice.expectCall());
      if (typeof call.output !== 'string' || !saysAnswered(call.output)) takeBacks.get(call.id)?.();
      takeBacks.delete(call.id);
    },
    ['call'],
  );
}
