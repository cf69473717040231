import { type BridgeOptions, type ChannelInfo, createBridge } from '@plugyard/channel-bridge';
import { PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { bridgeRecords } from './channels.js';

/** The dropped messages and unsent replies of a channel that is not running, read by a bridge with no plugin. */
export async function readStoppedChannel(
  host: Pick<Host, 'records'>,
  { id, type, settings }: Pick<BridgeOptions, 'id' | 'type' | 'settings'>,
): Promise<ChannelInfo> {
  const unused = (): Promise<never> => Promise.reject(new PlugyardError('PLUGIN_STOPPED', `${id} is not running.`));
  const bridge = createBridge({
    id,
    type,
    settings,
    records: bridgeRecords(host, id),
    agent: { runTurn: unused },
    files: { folders: () => [], stage: unused },
  });
  const info = bridge.info();
  await bridge.close();
  return info;
}
