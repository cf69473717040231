import type { Commands } from '@plugyard/channel-bridge';
import { PlugyardError } from '@plugyard/core';
import type { ChatHub } from './hub.js';
import { runPluginsCommand } from './plugins-command.js';

const PLUGINS = { name: 'plugins', description: 'List, install and set up plugins' };

/** The slash commands that every chat of the owner's has: `/plugins`, and those of the plugins themselves. */
export function chatCommands(hub: ChatHub): Commands {
  return {
    list() {
      const all = hub.known.pluginCommands;
      const isShared = (name: string): boolean => all.filter((other) => other.name === name).length > 1;
      const ofPlugins = all.map(({ name, qualifiedName, description }) => ({
        name: isShared(name) ? qualifiedName.toLowerCase() : name,
        description,
      }));
      return [PLUGINS, ...ofPlugins];
    },
    async run(name, text, chat) {
      if (name === PLUGINS.name) {
        await runPluginsCommand(text, {
          host: hub.parts.host,
          linking: hub.linking,
          channel: (id) => hub.channels.info(id),
          chat,
        });
        return hub.refresh();
      }
      const result = await hub.parts.host.commands.run(name, text, { signal: chat.signal, onReply: chat.say });
      if (!result.ok) throw PlugyardError.from(result.error);
      if (result.replies.length === 0) chat.say('Done.');
    },
  };
}
