export { type Channel, type ChannelAgent, Channels, type ChannelsOptions } from './channels.js';
export { KeptFiles } from './kept-files.js';
export { type PluginCommands, pluginCommands } from './plugin-commands.js';
export { readStoppedChannel } from './stopped-channel.js';
