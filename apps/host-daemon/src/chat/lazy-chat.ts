import { type HostServices, PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { ChannelsApi, ChatApis } from './api.js';
import type { Chat, ChatOptions } from './start-chat.js';

export interface LazyChat extends ChatApis {
  services: HostServices;
  /** Call it before the host starts its plugins. */
  serve(): void;
  close(): Promise<void>;
}

/** Loads the chat code and the agent only when a channel starts or a chat opens. */
export function lazyChat(host: () => Host, options: ChatOptions): LazyChat {
  let loading: Promise<Chat> | undefined;
  let isClosed = false;
  const load = async (): Promise<Chat> => {
    if (isClosed) throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon is stopping.');
    loading ??= import('./start-chat.js').then(({ startChat }) => startChat(host(), options));
    return loading;
  };
  const views = channelViews(host, async (id) => (await load()).channelInfo(id));

  return {
    serve() {
      const withChat = (use: (chat: Chat) => unknown): void => {
        if (!isClosed)
          load()
            .then(use)
            .catch((error: unknown) => options.log.error(error));
      };
      host().serveChannels((run) => withChat(({ channels }) => channels.attach(run)));
      host().subscribe(
        (event) =>
          event.type === 'signed-out' && withChat((chat) => chat.tellSignedOut(event.instance, event.error.message)),
        ['signed-out'],
      );
    },
    services: {
      askOwner: async (question, signal) =>
        (await loading)?.owner.askQuestion(question, signal) ?? { status: 'unavailable' },
      lookAt: lookAtWith(host),
    },
    channels: {
      ...views,
      pair: async (id, options) => (await load()).linking.pair(id, options),
      unlink: async (id, device) => (await load()).linking.unlink(id, device),
      test: async (id, options) => (await load()).linking.test(id, options?.signal),
    },
    chat: {
      open: async (onEvent, signal) => (await load()).openTerminal(onEvent, signal),
      send: async (...message) => (await load()).terminal.send(...message),
    },
    async close() {
      isClosed = true;
      await (await loading?.catch(() => undefined))?.close();
    },
  };
}

/** Implements `ctx.models.lookAt`. It needs no daemon. */
export function lookAtWith(host: () => Host): HostServices['lookAt'] {
  return async (request, signal) => (await import('./agents.js')).agentFor(host(), 'agent').lookAt(request, signal);
}

/** The chat APIs of an embedded host. They can only show the channels as the last daemon left them. */
export function withoutDaemon(host: Host): ChatApis {
  const refuse = async (): Promise<never> => {
    throw new PlugyardError('DAEMON_UNAVAILABLE', 'Chats need the daemon, which is not running.', {
      hint: 'Start it with: plugyard serve',
    });
  };
  const views = channelViews(
    () => host,
    async (id) => ({
      ...(await (await import('./channel-view.js')).stoppedChannelView(host, id)),
      status: { state: 'disconnected', detail: 'The daemon is not running. Start it with: plugyard serve' },
    }),
  );
  return { channels: { ...views, pair: refuse, unlink: refuse, test: refuse }, chat: { open: refuse, send: refuse } };
}

function channelViews(host: () => Host, info: ChannelsApi['info']): Pick<ChannelsApi, 'list' | 'info'> {
  return {
    info,
    list: async () =>
      Promise.all((await host().instances.list()).flatMap(({ id, channel }) => (channel ? [info(id)] : []))),
  };
}
