import { createBridge } from '@plugyard/channel-bridge';
import { PlugyardError } from '@plugyard/core';
import type { Host, PluginInfo } from '@plugyard/host';
import type { ChannelView } from './api.js';

export type ChannelPlugin = PluginInfo & Required<Pick<PluginInfo, 'channel'>>;

export async function channelPlugin(host: Host, id: string): Promise<ChannelPlugin> {
  const info = await host.plugins.info(id);
  if (info.channel) return { ...info, channel: info.channel };
  throw new PlugyardError('INPUT_INVALID', `${info.id} is not a chat channel.`, {
    hint: 'For one that needs no account, run: plugyard plugins install webphone',
  });
}

/** The drops and unsent replies of a channel that is not running, read by a bridge that never gets a plugin. */
export async function storedChannel(host: Host, name: string): Promise<ChannelView> {
  const { id, channel: type, settings } = await channelPlugin(host, name);
  const unused = (): Promise<never> => Promise.reject(new PlugyardError('PLUGIN_STOPPED', `${id} is not running.`));
  const bridge = createBridge({
    id,
    type,
    settings: () =>
      Object.fromEntries(settings.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]]))),
    records: host.records(`channel:${id}`),
    agent: { runTurn: unused },
    files: { folders: () => [], stage: unused },
  });
  const info = bridge.info();
  await bridge.close();
  return { id, type, ...info };
}
