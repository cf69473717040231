import { type Bridge, type BridgeEvent, type Commands, createBridge } from '@plugyard/channel-bridge';
import type { Agent, Attachment, Clock, RecordStore, Tools } from '@plugyard/core';
import type { ChannelRun, Host } from '@plugyard/host';
import { CALL_OWNER, createVoiceSession, type VoiceSession } from '@plugyard/voice-session';
import { withCallCommands, withCallTools } from './call-backs.js';
import { channelFiles } from './channel-files.js';

export interface ChannelsOptions {
  host: Pick<Host, 'tools' | 'assets' | 'records'>;
  /** Called once for each channel. `tools` are the host's, and `plan_call`. */
  createAgent(channelId: string, tools: Tools): ChannelAgent;
  /** The owner's slash commands. `/call` and `/calls` are added to them. */
  commands: Commands;
  /** The owner's IANA zone, for call-backs. By default the machine's. */
  timeZone?: () => string | undefined;
  /** Gets the events of every bridge, and the errors of every voice session. Must not throw. */
  onEvent?: (event: BridgeEvent, bridge: Bridge) => void;
  clock?: Clock;
}

export interface ChannelAgent extends Agent {
  /** For voice notes. `model` is the channel's `transcriptionModel` setting, or empty. */
  transcribe?: (audio: Attachment, signal: AbortSignal, model: string) => Promise<string>;
}

/** The bridge and the voice session outlive the plugin's processes. `run` describes the latest of those. */
export interface Channel {
  bridge: Bridge;
  voice: VoiceSession;
  run: Omit<ChannelRun, 'peer' | 'watchCalls'>;
}

/** One agent, bridge and voice session for each channel instance that has started. */
export class Channels {
  readonly #options: ChannelsOptions;
  readonly #channels = new Map<string, Channel>();
  #isClosed = false;

  constructor(options: ChannelsOptions) {
    this.#options = options;
  }

  /** Give it each run from `host.serveChannels`. */
  attach(run: ChannelRun): void {
    if (this.#isClosed) return;
    const { bridge, voice } = this.open(run);
    run.watchCalls(voice.noteCall);
    bridge.attach(run.peer, voice.attach(run.peer));
  }

  /** Creates or updates a channel, and connects no process to it. */
  open(run: Channel['run']): Channel {
    const channel = this.find(run.instance) ?? this.#create(run);
    channel.run = run;
    this.#channels.set(run.instance, channel);
    return channel;
  }

  all(): Channel[] {
    return [...this.#channels.values()];
  }

  find(id: string): Channel | undefined {
    return this.#channels.get(id);
  }

  /** The tools for a chat's agent. Leave `channelId` out for a chat that is no channel, such as a terminal. */
  tools(channelId?: string): Tools {
    return withCallTools(this.#options.host.tools, () => this.#voiceThatCalls(channelId));
  }

  /** The same for a chat's slash commands. */
  commands(channelId?: string): Commands {
    return withCallCommands(this.#options.commands, () => this.#voiceThatCalls(channelId));
  }

  /** Closes one channel, for an instance that was uninstalled. */
  async remove(id: string): Promise<void> {
    const channel = this.find(id);
    this.#channels.delete(id);
    if (channel) await closeChannel(channel);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(this.all().map(closeChannel));
  }

  #create(run: Channel['run']): Channel {
    const { host, timeZone, clock } = this.#options;
    const { instance: id, type } = run;
    const agent = this.#options.createAgent(id, this.tools(id));
    const { transcribe } = agent;
    const onEvent = (event: BridgeEvent): void => (this.#isClosed ? undefined : this.#options.onEvent?.(event, bridge));
    const bridge: Bridge = createBridge({
      id,
      type,
      settings: () => channel.run.settings(),
      agent,
      transcribe:
        transcribe &&
        ((audio, signal) =>
          transcribe.call(agent, audio, signal, String(channel.run.settings().transcriptionModel ?? ''))),
      records: bridgeRecords(host, id),
      files: channelFiles(host.assets, () => channel.run),
      commands: this.commands(id),
      clock,
      onEvent,
    });
    const voice = createVoiceSession({
      channel: bridge,
      tools: host.tools,
      records: host.records(`voice:${id}`),
      timeZone,
      onError: (error) => onEvent({ type: 'error', error }),
      clock,
    });
    const channel: Channel = { bridge, voice, run };
    return channel;
  }

  /** The voice session of `channelId` if that channel can call the owner, and otherwise of the first that can. */
  #voiceThatCalls(channelId: string | undefined): VoiceSession | undefined {
    const able = this.all().filter(({ run }) => run.declaredTools.includes(CALL_OWNER));
    return (able.find(({ run }) => run.instance === channelId) ?? able[0])?.voice;
  }
}

export function bridgeRecords(host: Pick<Host, 'records'>, id: string): RecordStore {
  return host.records(`channel:${id}`);
}

function closeChannel({ bridge, voice }: Channel): Promise<void> {
  voice.close();
  return bridge.close();
}
