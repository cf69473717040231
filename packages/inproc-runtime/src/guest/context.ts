import { HOST_VERSIONS, type LogLevel } from '@plugyard/core';
import type { Image, ModelAnswer, OwnerAnswer, PluginContext } from '../plugin-api.js';
import { type Bodies, toBase64 } from '../wire/bodies.js';
import type { Peer } from '../wire/peer.js';
import type { HostMethods, Setup } from '../wire/protocol.js';
import { createFetch } from './fetch.js';
import { type Lifetime, requireFunction } from './lifetime.js';
import type { Registrations } from './registrations.js';
import type { Reporter } from './reporter.js';
import { createTimers, type TimerClock } from './timers.js';

export interface HostLink {
  host: Peer<HostMethods>;
  reporter: Reporter;
  uploads: Bodies;
  clock: TimerClock;
}

export function createContext(
  setup: Setup,
  link: HostLink,
  lifetime: Lifetime,
  registrations: Registrations,
): PluginContext {
  const { host, reporter, uploads, clock } = link;
  const settings = new Map(Object.entries(setup.settings));
  const secrets = new Map(Object.entries(setup.secrets));
  const logAt = (level: LogLevel) => (message: unknown, data?: unknown) => reporter.log(level, message, data);

  const ctx: PluginContext = {
    apiVersion: HOST_VERSIONS.pluginApi,
    mercuryVersion: HOST_VERSIONS.mercury,
    plugin: setup.plugin,
    log: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    settings: { get: (key) => settings.get(key), all: () => Object.fromEntries(settings) },
    secrets: { get: (name) => secrets.get(name) },
    tools: { register: (tool) => registrations.addTool(tool) },
    commands: { register: (command) => registrations.addCommand(command) },
    timers: createTimers(lifetime, clock, (error) => reporter.fault('An error in a timer', error)),
    owner: {
      async ask({ signal, media, ...question }) {
        try {
          return (await host.request(
            'askOwner',
            { ...question, media: encodeImage(media) },
            { signal },
          )) as OwnerAnswer;
        } catch (error) {
          if (signal?.aborted || lifetime.signal.aborted) return { status: 'cancelled' };
          throw error;
        }
      },
    },
    models: {
      async lookAt({ signal, image, ...request }) {
        const answer = await host.request('lookAt', { ...request, image: encodeImage(image) }, { signal });
        return answer as ModelAnswer | null;
      },
    },
    fetch: createFetch(host, uploads, lifetime.signal),
    signal: lifetime.signal,
    onDispose(cleanUp) {
      requireFunction(cleanUp, 'The argument of ctx.onDispose');
      lifetime.own(cleanUp);
    },
  };
  for (const member of Object.values(ctx)) if (member !== ctx.signal) Object.freeze(member);
  return Object.freeze(ctx);
}

function encodeImage(image: Image | undefined): object | undefined {
  if (!image) return undefined;
  if (!(image.data instanceof Uint8Array)) throw new TypeError("An image's `data` must be a Uint8Array.");
  return { mimeType: image.mimeType, data: toBase64(image.data) };
}
