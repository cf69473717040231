import { type HostServices, PlugyardError } from '@plugyard/core';
import type { Host } from '@plugyard/host';
import type { ChannelsApi, ChatApis } from './api.js';
import type { ChatHub, HubParts } from './hub.js';

export interface LazyChat extends ChatApis {
  services: HostServices;
  /** Call it before the host starts its plugins. */
  serve(): void;
  close(): Promise<void>;
}

/** Stands in for the chat hub, which is loaded when a channel starts or a chat opens, and otherwise never. */
export function lazyChat(host: () => Host, parts: Omit<HubParts, 'host'>): LazyChat {
  let loading: Promise<ChatHub> | undefined;
  let isClosed = false;
  const hub = async (): Promise<ChatHub> => {
    if (isClosed) throw new PlugyardError('DAEMON_UNAVAILABLE', 'The daemon is stopping.');
    loading ??= import('./hub.js').then(({ ChatHub }) => ChatHub.open({ ...parts, host: host() }));
    return loading;
  };
  const views = channelViews(host, async (id) => (await hub()).channels.info(id));

  return {
    serve: () =>
      host().serveChannels((run) => {
        if (!isClosed)
          hub()
            .then(({ channels }) => channels.attach(run))
            .catch((error: unknown) => parts.log.error(error));
      }),
    services: {
      askOwner: async (question, signal) =>
        (await loading)?.owner.askQuestion(question, signal) ?? { status: 'unavailable' },
      lookAt: lookAtWith(host),
    },
    channels: {
      ...views,
      pair: async (id, options) => (await hub()).linking.pair(id, options),
      unlink: async (id) => (await hub()).linking.unlink(id),
      test: async (id, options) => (await hub()).linking.test(id, options?.signal),
    },
    chat: {
      open: async (onEvent, signal) => (await hub()).openTerminal(onEvent, signal),
      send: async (...message) => (await hub()).terminal.send(...message),
    },
    async close() {
      isClosed = true;
      await (await loading?.catch(() => undefined))?.close();
    },
  };
}

/** What stands behind `ctx.models.lookAt`. It needs no daemon. */
export function lookAtWith(host: () => Host): HostServices['lookAt'] {
  return async (request, signal) => (await import('./agents.js')).agentFor(host(), 'agent').lookAt(request, signal);
}

/** What is left of it in a process that is not the daemon: the channels as the last daemon left them. */
export function withoutDaemon(host: Host): ChatApis {
  const refuse = async (): Promise<never> => {
    throw new PlugyardError('DAEMON_UNAVAILABLE', 'Chats need the daemon, which is not running.', {
      hint: 'Start it with: plugyard serve',
    });
  };
  const views = channelViews(
    () => host,
    async (id) => ({
      ...(await (await import('./stored-channel.js')).storedChannel(host, id)),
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
