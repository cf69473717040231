import { type Content, lazy, type RecordStore, toFailure, type WatchResource, withDeadline } from '@plugyard/core';
import type { Checkup } from './api/doctor.js';
import { configApi, type ConfigApi, providersApi, type ProvidersApi } from './api/home-api.js';
import { clearLeftovers } from './api/leftovers.js';
import { type InstancesApi, instancesApi } from './api/instances-api.js';
import { type OAuthApi, oauthApi } from './api/oauth-api.js';
import { PendingRequests } from './api/pending-requests.js';
import { type PluginsApi, pluginsApi, sourcesApi, type SourcesApi } from './api/plugins-api.js';
import { type ReviewsApi, reviewsApi } from './api/reviews-api.js';
import { type SecretsApi, secretsApi } from './api/secrets-api.js';
import { type SettingsApi, settingsApi } from './api/settings-api.js';
import { type AssetsApi, assetsApi } from './assets/assets-api.js';
import { type BackupsApi, backupsApi } from './backup/backups-api.js';
import { type BrowseApi, browseApi } from './browse/browse-api.js';
import { commandsApi, type CommandsApi } from './calls/commands-api.js';
import { contentApi, resourceWatcher } from './calls/content-api.js';
import { type ToolsApi, toolsApi } from './calls/tools-api.js';
import { type ImportsApi, importsApi } from './imports/imports-api.js';
import { type InventoryApi, inventoryApi } from './inventory/inventory-api.js';
import type { ChannelRun } from './lifecycle/channels.js';
import type { CallQuery, CallRecord } from './log/call-log.js';
import type { HostEvent } from './log/events.js';
import type { HostOptions } from './options.js';
import type { QuestionsApi } from './questions/questions.js';
import { providerAccess, type ProviderAccess } from './settings/provider-access.js';
import { openRecords } from './store/records.js';
import { wire } from './wiring.js';
import { sealPlainRuns } from './workflows/seal-plain-runs.js';
import { workflowsApi, type WorkflowsApi } from './workflows/workflows-api.js';

/** Its methods take and give plain JSON, apart from signals, callbacks and byte streams. They reject with a `PlugyardError`. */
export interface Host extends AsyncDisposable {
  plugins: PluginsApi;
  instances: InstancesApi;
  tools: ToolsApi;
  reviews: ReviewsApi;
  content: Content;
  watchResource: WatchResource;
  commands: CommandsApi;
  questions: QuestionsApi;
  calls: { list(query?: CallQuery): Promise<CallRecord[]> };
  settings: SettingsApi;
  secrets: SecretsApi;
  oauth: OAuthApi;
  providers: ProvidersApi;
  sources: SourcesApi;
  imports: ImportsApi;
  inventory: InventoryApi;
  assets: AssetsApi;
  backups: BackupsApi;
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
  /** Gets every event, or those of `types`. Returns the function that unsubscribes. */
  subscribe(listener: (event: HostEvent) => void, types?: readonly HostEvent['type'][]): () => void;
  /**
   * Ends every plugin, and resolves when nothing of the host is left. Calls in flight get `graceMs` to finish, by
   * default none, and then fail. Safe to repeat.
   */
  close(options?: { graceMs?: number }): Promise<void>;
}

/** Opens a home. No plugin runs until it is used, or until `start`. */
export async function createHost(options: HostOptions): Promise<Host> {
  const closing = new AbortController();
  const parts = wire(options, closing.signal);
  const requests = new PendingRequests();
  const plugins = pluginsApi(parts);
  const instances = instancesApi(parts);
  const settings = settingsApi(parts);
  const oauth = oauthApi(parts);
  const secrets = secretsApi(parts, settings);
  const tools = requests.track(toolsApi(parts));

  const close = lazy(async () => {
    closing.abort();
    await Promise.all([requests.drain(), parts.lifecycle.close()]);
    await parts.packages.close();
    try {
      parts.logWriter.flushOrReport();
    } finally {
      await parts.workspace.close();
      parts.database.close();
    }
  });
  await clearLeftovers(parts);
  await parts.packages.refreshModels();
  await sealPlainRuns(parts);

  return {
    plugins: requests.track(plugins),
    instances: requests.track(instances),
    tools: { ...tools, call: (...args) => tools.call(...args).catch(toFailure) },
    reviews: requests.track(reviewsApi(parts)),
    content: requests.track(contentApi(parts)),
    commands: requests.track(commandsApi(parts)),
    questions: requests.track(parts.questions.api),
    calls: requests.track({ list: async (query?: CallQuery) => parts.callLog.list(query) }),
    settings: requests.track(settings),
    secrets: requests.track(secrets),
    // A close does not hold on for an owner who has yet to sign in.
    oauth: { ...requests.track(oauth), wait: (...args) => oauth.wait(...args) },
    providers: requests.track(providersApi(parts)),
    sources: requests.track(sourcesApi(parts)),
    imports: requests.track(importsApi(parts, plugins)),
    inventory: requests.track(inventoryApi(parts, { plugins, instances, settings, secrets })),
    assets: requests.track(assetsApi(parts.assets)),
    backups: requests.track(backupsApi(parts)),
    workflows: requests.track(workflowsApi(parts, toolsApi(parts, { waitsForNamed: true }))),
    config: requests.track(configApi(parts)),
    browse: requests.track(browseApi(parts)),
    ...requests.track({
      watchResource: resourceWatcher(parts),
      providerAccess: () => providerAccess(parts),
      doctor: async () => (await import('./api/doctor.js')).doctor(parts),
      start: async () => parts.lifecycle.keepResidents(),
    }),
    serveChannels: (onRun) => parts.channels.serve(onRun),
    records: (space) => openRecords(parts.database, space),
    subscribe: (listener, types) => parts.events.subscribe(listener, types),
    async close({ graceMs = 0 } = {}) {
      if (graceMs > 0) await withDeadline(requests.drain(), graceMs, () => undefined);
      await close();
    },
    [Symbol.asyncDispose]: close,
  };
}
