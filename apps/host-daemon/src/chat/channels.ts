import { EventEmitter } from 'node:events';
import { type Bridge, type BridgeEvent, createBridge } from '@plugyard/channel-bridge';
import { toErrorInfo } from '@plugyard/core';
import type { ChannelRun } from '@plugyard/host';
import { CALL_OWNER, type VoiceSession } from '@plugyard/voice-session';
import { withCommand } from '../remedies.js';
import type { ChannelView } from './api.js';
import { channelFiles } from './channel-files.js';
import type { ChatHub } from './hub.js';
import { storedChannel } from './stored-channel.js';
import { errorText, noticesText } from './views.js';
import { openVoice, withCallCommands } from './voice.js';

/** The bridge and the voice session outlive the plugin's processes, and `run` is the latest of those. */
export interface Channel {
  bridge: Bridge;
  voice: VoiceSession;
  run: ChannelRun;
}

/** The bridges of the channel instances that have started in this daemon. */
export class Channels {
  /** Emits `change` after anything that `view` shows may have changed. */
  readonly changes = new EventEmitter().setMaxListeners(0);
  readonly #hub: ChatHub;
  readonly #channels = new Map<string, Channel>();
  #isClosed = false;

  constructor(hub: ChatHub) {
    this.#hub = hub;
  }

  all(): Channel[] {
    return [...this.#channels.values()];
  }

  find(id: string): Channel | undefined {
    return this.#channels.get(id);
  }

  /** The session of a channel that can call the owner: that of `id` if it can, or else the first. */
  caller(id?: string): VoiceSession | undefined {
    const able = this.all().filter(({ run }) => run.declaredTools.includes(CALL_OWNER));
    return (able.find(({ run }) => run.instance === id) ?? able[0])?.voice;
  }

  views(): ChannelView[] {
    return this.all().map(({ bridge }) => viewOf(bridge));
  }

  async info(id: string): Promise<ChannelView> {
    const channel = this.find(id);
    return channel ? viewOf(channel.bridge) : storedChannel(this.#hub.parts.host, id);
  }

  attach(run: ChannelRun): void {
    if (this.#isClosed) return;
    const channel = this.find(run.instance) ?? this.#open(run);
    channel.run = run;
    run.watchCalls(channel.voice.noteCall);
    channel.bridge.attach(run.peer, channel.voice.attach(run.peer));
  }

  async dropUninstalled(): Promise<void> {
    for (const [id, channel] of this.#channels) {
      const error = await this.#hub.parts.host.settings.list(id).then(() => undefined, toErrorInfo);
      if (error?.code === 'NOT_FOUND' && this.#channels.delete(id)) await closeChannel(channel);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.all().map(closeChannel));
  }

  #open(run: ChannelRun): Channel {
    const { parts, commands, clock } = this.#hub;
    const { instance: id, type } = run;
    const agent = this.#hub.agent(`agent:${id}`, id);
    const bridge: Bridge = createBridge({
      id,
      type,
      settings: () => channel.run.settings(),
      agent,
      transcribe: (audio, signal) =>
        agent.transcribe(audio, signal, String(channel.run.settings().transcriptionModel ?? '')),
      records: parts.host.records(`channel:${id}`),
      files: channelFiles(parts.host, () => channel.run),
      commands: withCallCommands(commands, () => this.caller(id)),
      clock,
      onEvent: (event) => this.#handle(bridge, event),
    });
    const channel: Channel = { bridge, voice: openVoice(this.#hub, bridge), run };
    this.#channels.set(id, channel);
    return channel;
  }

  #handle(bridge: Bridge, event: BridgeEvent): void {
    if (this.#isClosed) return;
    const { parts, owner, terminal } = this.#hub;
    const { id } = bridge;
    switch (event.type) {
      case 'error':
        return parts.log.warn({ plugin: id, code: event.error.code }, event.error.message);
      case 'relay':
        return owner.tell(event.markdown, event.assets);
      case 'link-lost':
        return this.#hub.inBackground(this.#onLinkLost(id, event));
      case 'dropped':
        break;
      case 'activity':
        if (bridge.type === 'desktop') terminal.show({ type: 'activity', instance: id, activity: event.activity });
        break;
      case 'status':
        parts.log.info({ plugin: id, state: event.status.state }, 'Channel.');
        if (event.status.state === 'connected') this.#hub.inBackground(this.#tellNotices(bridge));
    }
    parts.emit({ type: 'channel', channel: viewOf(bridge) });
    this.changes.emit('change');
  }

  async #onLinkLost(id: string, { reason, error }: Extract<BridgeEvent, { type: 'link-lost' }>): Promise<void> {
    const { parts, owner } = this.#hub;
    parts.log.warn({ plugin: id }, withCommand(`${error.message} ${error.hint}`, error.remedy));
    if (reason === 'logged-out') return owner.tell(errorText(error));
    await parts.host.plugins.disable(id, { reason: error.message });
    owner.tell(
      errorText({ ...error, hint: `It is off now. To turn it on: plugyard plugins enable ${id}\n${error.hint}` }),
    );
  }

  async #tellNotices(bridge: Bridge): Promise<void> {
    const text = noticesText(bridge.id, await this.#hub.parts.host.settings.takeNotices(bridge.id));
    if (text) bridge.tellOwner(text);
  }
}

export function viewOf(bridge: Bridge): ChannelView {
  return { id: bridge.id, type: bridge.type, ...bridge.info() };
}

function closeChannel({ bridge, voice }: Channel): Promise<void> {
  voice.close();
  return bridge.close();
}
