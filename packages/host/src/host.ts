import { lazy, type RecordStore, toFailure, withDeadline } from '@plugyard/core';
import { type AssetsApi, assetsApi } from './assets/assets-api.js';
import { type BrowseApi, browseApi } from './browse/browse-api.js';
import type { CallQuery, CallRecord } from './calls/call-log.js';
import { type CommandsApi, commandsApi } from './calls/commands-api.js';
import { type ToolsApi, toolsApi } from './calls/tools-api.js';
import { openContext } from './context.js';
import type { Checkup } from './doctor.js';
import type { HostEvent } from './events.js';
import type { ChannelRun } from './instances/channels.js';
import { type InstancesApi, instancesApi } from './instances/instances-api.js';
import { OpenWork } from './open-work.js';
import type { HostOptions } from './options.js';
import { createParts } from './parts.js';
import { type PluginsApi, pluginsApi, type SourcesApi, sourcesApi } from './plugins-api.js';
import { type ConfigApi, configApi, type ProvidersApi, providersApi } from './settings/home-api.js';
import { type ProviderAccess, providerAccess } from './settings/provider-access.js';
import { type SecretsApi, secretsApi } from './settings/secrets-api.js';
import { type SettingsApi, settingsApi } from './settings/settings-api.js';
import { openRecords } from './store/records.js';
import { sealPlainRuns } from './workflows/seal-plain-runs.js';
import { type WorkflowsApi, workflowsApi } from './workflows/workflows-api.js';

/** Its methods take and give plain JSON, apart from signals, callbacks and byte streams. They reject with a `PlugyardError`. */
export interface Host extends AsyncDisposable {
  plugins: PluginsApi;
  instances: InstancesApi;
  tools: ToolsApi;
  commands: CommandsApi;
  calls: { list(query?: CallQuery): Promise<CallRecord[]> };
  settings: SettingsApi;
  secrets: SecretsApi;
  providers: ProvidersApi;
  sources: SourcesApi;
  assets: AssetsApi;
  workflows: WorkflowsApi;
  config: ConfigApi;
  browse: BrowseApi;
  doctor(): Promise<Checkup>;
  /**
   * For a host that stays up: from now on, plugins that have work of their own, such as timers or a chat, are kept
   * running. It does not wait for them. Only one host of a home can do this, and another gets `ALREADY_EXISTS`.
   */
  start(): Promise<void>;
  /**
   * A place in the home's store for a program that is built on the host, such as an agent's history.
   * A space that is named `PURPOSE:INSTANCE` is purged with that instance.
   */
  records(space: string): RecordStore;
  /** For the one program that answers chats: `onRun` gets each start of a channel plugin, and those that run now. */
  serveChannels(onRun: (run: ChannelRun) => void): void;
  /** The providers that are set up, with their keys, for that program's agent. The preferred one comes first. */
  providerAccess(): Promise<ProviderAccess[]>;
  /** Hears every event, or those of `types`. Returns the function that unsubscribes. */
  subscribe(listener: (event: HostEvent) => void, types?: readonly HostEvent['type'][]): () => void;
  /**
   * Ends every plugin, and resolves when nothing of the host is left. Calls in flight get `graceMs` to finish, by
   * default none, and then fail. Safe to repeat.
   */
  close(options?: { graceMs?: number }): Promise<void>;
}

/** Opens a home. No plugin runs until it is used, or until `start`. */
export async function createHost(options: HostOptions): Promise<Host> {
  const context = openContext(options);
  const parts = createParts(context);
  const work = new OpenWork();
  const settings = settingsApi(parts);
  const tools = work.track(toolsApi(parts));

  const close = lazy(async () => {
    context.closing.abort();
    await Promise.all([work.drain(), parts.fleet.close()]);
    await parts.packages.close();
    try {
      context.journal.flush();
    } finally {
      await context.workspace.close();
      context.database.close();
    }
  });
  await parts.packages.refreshModels();
  await sealPlainRuns(parts);

  return {
    plugins: work.track(pluginsApi(parts)),
    instances: work.track(instancesApi(parts)),
    tools: { ...tools, call: (...args) => tools.call(...args).catch(toFailure) },
    commands: work.track(commandsApi(parts)),
    calls: work.track({ list: async (query?: CallQuery) => parts.callLog.list(query) }),
    settings: work.track(settings),
    secrets: work.track(secretsApi(parts, settings)),
    providers: work.track(providersApi(parts)),
    sources: work.track(sourcesApi(parts)),
    assets: work.track(assetsApi(parts)),
    workflows: work.track(workflowsApi(parts, toolsApi(parts))),
    config: work.track(configApi(parts)),
    browse: work.track(browseApi(parts)),
    ...work.track({
      providerAccess: () => providerAccess(parts),
      doctor: async () => (await import('./doctor.js')).doctor(parts),
      start: async () => parts.fleet.keepResidents(),
    }),
    serveChannels: (onRun) => parts.channels.serve(onRun),
    records: (space) => openRecords(context.database, space),
    subscribe: (listener, types) => context.events.subscribe(listener, types),
    async close({ graceMs = 0 } = {}) {
      if (graceMs > 0) await withDeadline(work.drain(), graceMs, () => undefined);
      await close();
    },
    [Symbol.asyncDispose]: close,
  };
}
