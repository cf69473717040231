import type { Bridge } from '@plugyard/channel-bridge';
import { readStoppedChannel } from '@plugyard/chat';
import { PlugyardError } from '@plugyard/core';
import type { Host, PluginInfo } from '@plugyard/host';
import type { ChannelView } from './api.js';

type ChannelPlugin = PluginInfo & Required<Pick<PluginInfo, 'channel'>>;

export async function channelPlugin(plugins: Host['plugins'], id: string): Promise<ChannelPlugin> {
  const info = await plugins.info(id);
  if (info.channel) return { ...info, channel: info.channel };
  throw new PlugyardError('INPUT_INVALID', `${info.id} is not a chat channel.`, {
    hint: 'For one that needs no account, run: plugyard plugins install webphone',
  });
}

export function viewOf(bridge: Bridge): ChannelView {
  return { id: bridge.id, type: bridge.type, ...bridge.info() };
}

export async function stoppedChannelView(host: Host, name: string): Promise<ChannelView> {
  const { id, channel: type, settings } = await channelPlugin(host.plugins, name);
  const values = Object.fromEntries(settings.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]])));
  return { id, type, ...(await readStoppedChannel(host, { id, type, settings: () => values })) };
}

/** In the jail a plugin can listen on any port, and so never learns that the one in its settings is taken outside. */
export function portFailure({ id, ports, settings }: PluginInfo): string | undefined {
  for (const { port, problem } of ports) {
    const setting = settings.find(({ value }) => String(value) === String(port));
    if (problem && setting) return `${problem} Choose another with: plugyard plugins set ${id} ${setting.key} NUMBER`;
  }
  return undefined;
}
