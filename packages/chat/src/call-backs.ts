import type { Commands } from '@plugyard/channel-bridge';
import type { Tools } from '@plugyard/core';
import { PLAN_CALL, type VoiceSession } from '@plugyard/voice-session';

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
