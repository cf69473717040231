import type { Bridge, Commands } from '@plugyard/channel-bridge';
import { type Channel, Channels, type PluginCommands, pluginCommands } from '@plugyard/chat';
import { type Clock, type Plugin, PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import { ScriptedAgent } from './scripted-agent.js';
import { standInPeer, Wire } from './wire.js';

export interface TestChannelOptions {
  plugin: Plugin;
  host: Host;
  workDir: string;
  clock: Clock;
}

const STAND_IN_SETTINGS = { owner: '+12025550100' };

/** The daemon's chat wiring with a scripted agent. It uses the plugin if that is a channel, and otherwise a stand-in. */
export class TestChannel {
  readonly agent: ScriptedAgent;
  readonly bridge: Bridge;
  readonly voice: Channel['voice'];
  readonly wire = new Wire();
  readonly commands: PluginCommands;
  readonly #channels: Channels;
  readonly #channel: Channel;
  #runningCommands = 0;

  constructor({ plugin, host, workDir, clock }: TestChannelOptions) {
    this.agent = new ScriptedAgent(host.tools, plugin.id);
    this.commands = pluginCommands(host.commands);
    this.#channels = new Channels({
      host,
      createAgent: () => this.agent,
      commands: { list: () => this.commands.list(), run: (...args) => this.#runCommand(...args) },
      clock,
      onEvent: (event) => {
        if (event.type !== 'relay') return;
        if (event.markdown) this.wire.replies.push(event.markdown);
        this.wire.files.push(...event.assets.map(({ name }) => name));
      },
    });
    // A channel plugin replaces these values when it starts.
    this.#channel = this.#channels.open({
      instance: plugin.channel ? plugin.id : 'chat',
      type: plugin.channel?.type ?? 'whatsapp',
      declaredTools: [],
      settings: () => (plugin.channel ? {} : STAND_IN_SETTINGS),
      folders: [],
      outboxDir: workDir,
    });
    ({ bridge: this.bridge, voice: this.voice } = this.#channel);
    if (plugin.channel) host.serveChannels((run) => this.#channels.attach({ ...run, peer: this.wire.tap(run.peer) }));
    else {
      this.bridge.attach(this.wire.tap(standInPeer()));
      this.wire.inject('status', { state: 'connected' });
    }
  }

  /** The owner's address, which also names their chat. */
  get owner(): string {
    if (this.bridge.type === 'desktop') return 'local';
    const digits = String(this.#channel.run.settings().owner ?? '').replace(/\D/g, '');
    if (digits) return `${digits}@s.whatsapp.net`;
    throw new PlugyardError('NEEDS_SETUP', `${this.bridge.id} is not running, or has no owner.`, {
      hint: 'Give "owner" a phone number under "settings".',
    });
  }

  /** Nothing more will happen unless the owner or the channel acts. */
  get isIdle(): boolean {
    const { status, unsent } = this.bridge.info();
    const isSending = this.wire.sending > 0 || (unsent > 0 && status.state === 'connected');
    return !this.agent.isWorking && this.#runningCommands === 0 && !isSending;
  }

  close(): Promise<void> {
    return this.#channels.close();
  }

  async #runCommand(...args: Parameters<Commands['run']>): Promise<void> {
    this.#runningCommands++;
    await this.commands.run(...args).finally(() => this.#runningCommands--);
  }
}
