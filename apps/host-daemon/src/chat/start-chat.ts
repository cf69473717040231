import { EventEmitter } from 'node:events';
import type { Commands } from '@plugyard/channel-bridge';
import { type ChannelAgent, Channels, KeptFiles, pluginCommands } from '@plugyard/chat';
import { type Clock, lazy, systemClock, type Tools, toErrorInfo } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { Logger } from 'pino';
import type { ApprovalQueue } from '../approval-queue.js';
import { toolsWithCommands } from '../remedies.js';
import { agentFor, forChat, todayIn } from './agents.js';
import type { ChannelEvent, ChannelView, ChatEvent } from './api.js';
import { channelEventHandler } from './channel-events.js';
import { portFailure, stoppedChannelView, viewOf } from './channel-view.js';
import { Linking } from './linking.js';
import { signedOutText } from './login.js';
import { Owner } from './owner.js';
import { PLUGINS_COMMAND, runPluginsCommand } from './plugins-command.js';
import { TERMINAL, Terminal } from './terminal.js';

export interface ChatOptions {
  approvals: ApprovalQueue;
  log: Logger;
  emit: (event: ChannelEvent) => void;
  clock: Clock | undefined;
}

export interface Chat {
  channels: Channels;
  linking: Linking;
  terminal: Terminal;
  owner: Owner;
  channelInfo(id: string): Promise<ChannelView>;
  tellSignedOut(id: string, message: string): void;
  openTerminal(onEvent: (event: ChatEvent) => void, signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

const machineZone = lazy(() => Intl.DateTimeFormat().resolvedOptions().timeZone);

/** Wires up the daemon's chats: the channels, the terminal, their agents and the commands that they share. */
export async function startChat(host: Host, { approvals, log, emit, clock = systemClock }: ChatOptions): Promise<Chat> {
  const onError = (error: unknown): void => log.error(error);
  const ofPlugins = pluginCommands(host.commands);
  const changes = new EventEmitter().setMaxListeners(0);
  const files = new KeptFiles(host, clock, onError);
  let timeZone = 'UTC';

  const commands: Commands = {
    list: () => [PLUGINS_COMMAND, ...ofPlugins.list()],
    async run(name, text, chat) {
      if (name !== PLUGINS_COMMAND.name) return ofPlugins.run(name, text, chat);
      await runPluginsCommand(text, { host, linking, channelInfo, chat });
      await refresh();
    },
  };
  const channels = new Channels({
    host,
    createAgent: (id, tools) => createAgent(id, `agent:${id}`, tools),
    commands,
    timeZone: () => timeZone,
    onEvent(event, bridge) {
      onChannelEvent(event, bridge);
      if (event.type === 'status' && event.status.state === 'starting') refresh().catch(onError);
    },
    clock,
  });
  const terminal = new Terminal({
    createAgent: () => createAgent(TERMINAL, 'agent', channels.tools()),
    commands: channels.commands(),
    assets: host.assets,
    clock,
    onError,
  });
  const owner = new Owner(channels, terminal, host.records('chat'));
  const linking = new Linking(host.plugins, channels, changes);
  const onChannelEvent = channelEventHandler({ host, owner, terminal, log }, (channel) => {
    emit({ type: 'channel', channel });
    changes.emit('change');
  });
  const unsubscribe = host.subscribe(() => void refresh().catch(onError), ['changed']);
  approvals.forwardTo(owner);

  function createAgent(chatName: string, space: string, tools: Tools): ChannelAgent {
    const instructions = (): string => todayIn(timeZone, clock);
    const agent = agentFor(host, space, { tools: toolsWithCommands(tools), instructions, keepFile: files.keep });
    return forChat(chatName, agent, approvals);
  }

  async function channelInfo(id: string): Promise<ChannelView> {
    const channel = channels.find(id);
    return channel ? viewOf(channel.bridge) : stoppedChannelView(host, id);
  }

  /** Reloads what the chats read synchronously, and closes the channels that were uninstalled. */
  async function refresh(): Promise<void> {
    const [config] = await Promise.all([host.config.list(), ofPlugins.refresh()]);
    timeZone = String(config.find(({ key }) => key === 'timeZone')?.value ?? machineZone());
    for (const { bridge } of channels.all()) {
      try {
        bridge.setFailure(portFailure(await host.plugins.info(bridge.id)));
      } catch (error) {
        if (toErrorInfo(error).code === 'NOT_FOUND') await channels.remove(bridge.id);
      }
    }
  }

  await refresh();
  return {
    channels,
    linking,
    terminal,
    owner,
    channelInfo,
    tellSignedOut: (id, message) => owner.tell(signedOutText(id, message)),
    async openTerminal(onEvent, signal) {
      await refresh();
      const left = terminal.open(onEvent, signal);
      for (const { id, type, activity } of channels.all().map(({ bridge }) => viewOf(bridge))) {
        if (type === 'desktop') onEvent({ type: 'activity', instance: id, activity });
      }
      for (const markdown of owner.takeUndelivered()) onEvent({ type: 'notice', markdown });
      await left;
    },
    close: lazy(async () => {
      unsubscribe();
      files.close();
      await Promise.all([terminal.close(), channels.close()]);
    }),
  };
}
