import type { Commands } from '@plugyard/channel-bridge';
import { PlugyardError } from '@plugyard/core';
import type { Command, Host } from '@plugyard/host';

export interface PluginCommands extends Commands {
  /** A bridge lists commands synchronously, so the list is cached. Call this at the start, and when a plugin changes. */
  refresh(): Promise<void>;
}

/** The plugins' slash commands, for a chat. A name that several plugins have is listed as `ID:NAME`. */
export function pluginCommands(commands: Host['commands']): PluginCommands {
  let all: Command[] = [];
  const isShared = (name: string): boolean => all.filter((other) => other.name === name).length > 1;
  return {
    async refresh() {
      all = await commands.list();
    },
    list: () =>
      all.map(({ name, qualifiedName, description }) => ({
        name: isShared(name) ? qualifiedName.toLowerCase() : name,
        description,
      })),
    async run(name, text, { signal, say }) {
      const result = await commands.run(name, text, { signal, onReply: say });
      if (!result.ok) throw PlugyardError.from(result.error);
      if (result.replies.length === 0) say('Done.');
    },
  };
}
