import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Bridge, type ChannelFiles, type Commands, createBridge } from '@plugyard/channel-bridge';
import { type Clock, memoryRecords, type Plugin, PlugyardError, type SettingValues } from '@plugyard/core';
import type { ChannelRun, Command, Host } from '@plugyard/host';
import { createVoiceSession, type VoiceSession } from '@plugyard/voice-session';
import { ScriptedAgent } from './scripted-agent.js';
import { standInPeer, Wire } from './wire.js';

export interface ChannelParts {
  plugin: Plugin;
  host: Host;
  workDir: string;
  clock: Clock;
}

const STAND_IN_SETTINGS = { owner: '+12025550100' };

/** The real bridge and voice session, on the plugin if that is a channel, and else on a stand-in that is linked. */
export class Channel {
  readonly agent: ScriptedAgent;
  readonly bridge: Bridge;
  readonly voice: VoiceSession;
  readonly wire = new Wire();
  readonly #parts: ChannelParts;
  #run: ChannelRun | undefined;
  #commands: Command[] = [];
  #runningCommands = 0;

  constructor(parts: ChannelParts) {
    const { plugin, host, clock } = parts;
    this.#parts = parts;
    this.agent = new ScriptedAgent(host.tools, plugin.id);
    this.bridge = createBridge({
      id: plugin.channel ? plugin.id : 'chat',
      type: plugin.channel?.type ?? 'whatsapp',
      settings: () => this.#settings(),
      agent: this.agent,
      records: memoryRecords(),
      files: { folders: () => this.#run?.folders ?? [], stage: (file) => this.#stage(file) },
      commands: { list: () => this.#commands, run: (...args) => this.#runCommand(...args) },
      clock,
      onEvent: (event) => {
        if (event.type !== 'relay') return;
        if (event.markdown) this.wire.replies.push(event.markdown);
        this.wire.files.push(...event.assets.map(({ name }) => name));
      },
    });
    this.voice = createVoiceSession({ channel: this.bridge, tools: host.tools, records: memoryRecords(), clock });
    if (plugin.channel) this.#serve();
    else {
      this.bridge.attach(this.wire.tap(standInPeer()));
      this.wire.inject('status', { state: 'connected' });
    }
  }

  /** The owner's address, which also names their chat. */
  get owner(): string {
    if (this.bridge.type === 'desktop') return 'local';
    const digits = String(this.#settings().owner ?? '').replace(/\D/g, '');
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

  /** An update may have changed them. */
  async refreshCommands(): Promise<void> {
    this.#commands = await this.#parts.host.commands.list();
  }

  close(): Promise<void> {
    this.voice.close();
    return this.bridge.close();
  }

  #serve(): void {
    const { host } = this.#parts;
    host.serveChannels((run) => {
      this.#run = run;
      run.watchCalls(this.voice.noteCall);
      this.bridge.attach(this.wire.tap(run.peer), this.voice.attach(run.peer));
    });
  }

  #settings(): SettingValues {
    return this.#parts.plugin.channel ? (this.#run?.settings() ?? {}) : STAND_IN_SETTINGS;
  }

  async #runCommand(...[name, text, { signal, say }]: Parameters<Commands['run']>): Promise<void> {
    this.#runningCommands++;
    const result = await this.#parts.host.commands
      .run(name, text, { signal, onReply: say })
      .finally(() => this.#runningCommands--);
    if (!result.ok) throw PlugyardError.from(result.error);
    if (result.replies.length === 0) say('Done.');
  }

  async #stage(file: Parameters<ChannelFiles['stage']>[0]): ReturnType<ChannelFiles['stage']> {
    const { host, workDir } = this.#parts;
    const dir = await mkdtemp(join(this.#run?.outboxDir ?? workDir, 'file-'));
    const path = join(dir, basename(file.name));
    await ('bytes' in file ? writeFile(path, file.bytes) : host.assets.export(file.id, path));
    return { path, remove: () => rm(dir, { recursive: true, force: true }) };
  }
}
