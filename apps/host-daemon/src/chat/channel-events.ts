import type { Bridge, BridgeEvent } from '@plugyard/channel-bridge';
import type { Host } from '@plugyard/host';
import type { Logger } from 'pino';
import { withCommand } from '../remedies.js';
import type { ChannelView } from './api.js';
import { viewOf } from './channel-view.js';
import type { Owner } from './owner.js';
import type { Terminal } from './terminal.js';
import { errorText, noticesText } from './views.js';

/** Logs a bridge's events and passes them to the owner. `onChange` gets a channel whose view may have changed. */
export function channelEventHandler(
  {
    host,
    owner,
    terminal,
    log,
  }: { host: Pick<Host, 'plugins' | 'settings'>; owner: Owner; terminal: Terminal; log: Logger },
  onChange: (channel: ChannelView) => void,
): (event: BridgeEvent, bridge: Bridge) => void {
  const onError = (error: unknown): void => log.error(error);

  async function onLinkLost(id: string, { reason, error }: Extract<BridgeEvent, { type: 'link-lost' }>): Promise<void> {
    log.warn({ plugin: id }, withCommand(`${error.message} ${error.hint}`, error.remedy));
    if (reason === 'logged-out') return owner.tell(errorText(error));
    await host.plugins.disable(id, { reason: error.message });
    const hint = `It is off now. To turn it on: plugyard plugins enable ${id}\n${error.hint}`;
    owner.tell(errorText({ ...error, hint }));
  }

  async function sendNotices(bridge: Bridge): Promise<void> {
    const text = noticesText(bridge.id, await host.settings.takeNotices(bridge.id));
    if (text) bridge.tellOwner(text);
  }

  return (event, bridge) => {
    const { id } = bridge;
    switch (event.type) {
      case 'error':
        return log.warn({ plugin: id, code: event.error.code }, event.error.message);
      case 'relay':
        return owner.tell(event.markdown, event.assets);
      case 'link-lost':
        return void onLinkLost(id, event).catch(onError);
      case 'dropped':
        break;
      case 'activity':
        if (bridge.type === 'desktop') terminal.show({ type: 'activity', instance: id, activity: event.activity });
        break;
      case 'status':
        log.info({ plugin: id, state: event.status.state }, 'Channel.');
        if (event.status.state === 'connected') sendNotices(bridge).catch(onError);
    }
    onChange(viewOf(bridge));
  };
}
