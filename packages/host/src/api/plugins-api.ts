import { lazy, PlugyardError, type SettingValue } from '@plugyard/core';
import { noteUpdateCheck } from '../installs/found-updates.js';
import type { ServerDescription } from '@plugyard/manifest-schema';
import type {
  AddOptions,
  InstallerDeps,
  InstallOptions,
  PreviewOptions,
  SourceOptions,
} from '../installs/installer.js';
import type { InstallPreview } from '../installs/preview.js';
import type { RollbackPreview } from '../installs/rollback-preview.js';
import type { ScanDeps, ScanReport } from '../installs/scan.js';
import { type BrokenFolder, isAsScanned } from '../installs/scanned.js';
import type { SearchResult, Source, SourcesDeps } from '../installs/sources.js';
import type { Uninstalled, Uninstaller } from '../installs/uninstall.js';
import { untilClosed, type Watch } from '../installs/watch.js';
import { addGrants, type GrantRequest, type HeldGrant, heldGrants, revokeGrants } from '../instances/grants.js';
import { type LimitView, writeLimit } from '../instances/limits.js';
import { checkFitsWorkers } from '../instances/placement.js';
import { enforcementOf } from '../lifecycle/enforcement.js';
import type { Events } from '../log/events.js';
import type { LogEntry } from '../log/plugin-log.js';
import type { Outcome, PluginInfo, PluginSummary } from '../views/describe.js';

/** Wherever an `id` is taken, that of a second instance (`ID@NAME`) works too. */
export interface PluginsApi {
  /** Fetches and checks a plugin, and runs none of it. `from` names the catalog to take an id from. */
  preview(source: string, options?: SourceOptions): Promise<InstallPreview>;
  /** The same for an archive that comes as bytes. `name` is its file's. */
  previewUpload(bytes: AsyncIterable<Uint8Array>, options: PreviewOptions & { name: string }): Promise<InstallPreview>;
  /** The same for an MCP server that has no manifest. `install` takes the ticket, and gives it `access` and its values. */
  previewAdd(server: ServerDescription, options?: AddOptions): Promise<InstallPreview>;
  /** Adds an MCP server by its command line or its address. Calling this is the consent to what `previewAdd` shows. */
  add(server: ServerDescription, options?: AddOptions & InstallOptions): Promise<Outcome>;
  /** The lock file of a plugin whose launcher is pinned, which a preview takes as `lock`. Null for any other plugin. */
  lock(id: string): Promise<string | null>;
  /** A preview from where the plugin was installed, or null if that has nothing newer. */
  previewUpdate(id: string, watch?: Watch): Promise<InstallPreview | null>;
  /** The same for a folder that Scan found, or null if none with this id awaits consent. */
  previewScanned(id: string, watch?: Watch): Promise<InstallPreview | null>;
  /** Calling this is the consent. Give a preview's ticket to install exactly what the owner was shown. */
  install(source: string | { ticket: string }, options?: InstallOptions): Promise<Outcome>;
  discard(ticket: string): Promise<void>;
  /** Installs the update if there is one, and rejects with `CONSENT_REQUIRED` if it could do more than before. */
  update(id: string, watch?: Watch): Promise<Outcome | null>;
  previewRollback(id: string): Promise<RollbackPreview>;
  /** Swaps the current version and the previous one. */
  rollback(id: string, watch?: Watch): Promise<PluginSummary>;
  uninstall(id: string, options?: { purge?: boolean }): Promise<Uninstalled>;
  scan(watch?: Watch): Promise<ScanReport>;
  search(text?: string, options?: Watch & { page?: number }): Promise<SearchResult>;
  /** Every instance, and then what Scan found and is not installed. It starts nothing. */
  list(): Promise<(PluginSummary | BrokenFolder)[]>;
  info(id: string): Promise<PluginInfo>;
  logs(id: string, options?: { limit?: number }): Promise<LogEntry[]>;
  /** Turns it on with a new failure budget and tries to start it, or installs the folder that Scan found. */
  enable(id: string, options?: Omit<InstallOptions, 'bind'>): Promise<Outcome>;
  /** `reason` is what the owner is shown, when a program turns it off on their behalf. */
  disable(id: string, options?: { reason?: string }): Promise<PluginSummary>;
  /** Resolves with all of the instance's grants. */
  grant(id: string, request: GrantRequest): Promise<HeldGrant[]>;
  revoke(id: string, request: GrantRequest): Promise<HeldGrant[]>;
  /** Overrides one of the home's limits for this instance. Empty text undoes that. Resolves with all of its limits. */
  setLimit(id: string, key: string, value: SettingValue): Promise<LimitView[]>;
  /** Sends its tools to the workers, or brings them back. Rejects with the reason if it cannot leave this machine. */
  setRemote(id: string, isRemote: boolean): Promise<PluginInfo>;
}

/** The catalogs, market indexes and MCP Registries. None is contacted until the owner adds it. */
export interface SourcesApi {
  list(): Promise<Source[]>;
  add(url: string, options?: { name?: string; signal?: AbortSignal }): Promise<Source & { skipped: string[] }>;
  remove(nameOrUrl: string): Promise<Source>;
}

const loadSources = lazy(() => import('../installs/sources.js'));

export function sourcesApi(deps: SourcesDeps): SourcesApi {
  return {
    list: async () => (await loadSources()).listSources(deps),
    add: async (url, options = {}) => (await loadSources()).addSource(deps, url, options),
    remove: async (nameOrUrl) => (await loadSources()).removeSource(deps, nameOrUrl),
  };
}

interface Deps extends InstallerDeps, ScanDeps {
  uninstaller: Uninstaller;
  events: Events;
  closing: AbortSignal;
}

export function pluginsApi(deps: Deps): PluginsApi {
  const { registry, lifecycle, descriptions, scanned, events, closing } = deps;
  const installer = lazy(async () => new (await import('../installs/installer.js')).Installer(deps));

  const changeGrants =
    (change: typeof addGrants) =>
    async (id: string, request: GrantRequest): Promise<HeldGrant[]> => {
      const instance = registry.get(id);
      const { by } = await enforcementOf(instance.package, instance.grants, deps.confinement);
      change(deps, instance, request, { isUnjailed: by !== 'jail' });
      await lifecycle.sync(instance.id);
      return heldGrants(registry.get(id));
    };

  const api: PluginsApi = {
    preview: async (source, options) => (await installer()).preview(source, untilClosed(closing, options)),
    previewUpload: async (bytes, options) => (await installer()).previewUpload(bytes, untilClosed(closing, options)),
    previewAdd: async (server, options) => (await installer()).previewAdd(server, untilClosed(closing, options)),
    add: async (server, options) => api.install(await api.previewAdd(server, options), options),
    async lock(id) {
      const { dir, plugin } = registry.get(id).package;
      return plugin.pin ? (await import('../pinning/pin.js')).readLock(dir, plugin.pin.registry) : null;
    },
    async previewUpdate(id, watch) {
      const { plugin } = registry.get(id);
      const preview = await (await installer()).previewUpdate(id, untilClosed(closing, watch));
      noteUpdateCheck(deps, plugin.id, preview?.plugin.version);
      return preview;
    },
    async previewScanned(id, watch) {
      const folder = scanned.awaitingConsent(id);
      if (!folder) return null;
      const preview = await api.preview(folder.dir, watch);
      if (isAsScanned(preview, folder)) return preview;
      await api.discard(preview.ticket);
      throw new PlugyardError('SOURCE_INVALID', `${folder.dir} no longer holds ${id} as the last scan showed it.`, {
        hint: 'Scan again.',
        remedy: { action: 'scan' },
      });
    },
    async install(source, options) {
      const { ticket } = typeof source === 'string' ? await api.preview(source, options) : source;
      const outcome = await (await installer()).install(ticket, untilClosed(closing, options));
      scanned.markInstalled(outcome.plugin);
      return outcome;
    },
    discard: async (ticket) => (await installer()).discard(ticket),
    async update(id, watch) {
      const preview = await api.previewUpdate(id, watch);
      if (!preview?.replaces?.widens) return preview && api.install(preview, watch);
      await api.discard(preview.ticket);
      throw new PlugyardError(
        'CONSENT_REQUIRED',
        `Version ${preview.plugin.version} of ${id} could do more than the one that is installed.`,
        {
          hint: 'Show the owner what previewUpdate() gives, and pass its ticket to install().',
        },
      );
    },
    previewRollback: async (id) =>
      (await import('../installs/rollback-preview.js')).previewRollback(deps, registry.get(id).plugin.id),
    async rollback(id, watch) {
      const { rollBack } = await import('../installs/switch-version.js');
      await rollBack(deps, registry.get(id).plugin.id, untilClosed(closing, watch).signal);
      return descriptions.outcome(id);
    },
    uninstall: (id, { purge = false } = {}) => deps.uninstaller.uninstall(id, purge),
    scan: async (watch) =>
      (await import('../installs/scan.js')).scanFolders(deps, await installer(), untilClosed(closing, watch).signal),
    search: async (text = '', options) =>
      (await import('../installs/search.js')).searchSources(deps, text, untilClosed(closing, options)),
    list: async () => [...(await descriptions.summaries(registry.all())), ...scanned.list()],
    info: async (id) => descriptions.info(registry.get(id)),
    logs: async (id, { limit = 100 } = {}) => deps.pluginLog.list(registry.get(id).id, limit),
    async enable(name, options = {}) {
      const preview = await api.previewScanned(name, options);
      if (preview) return api.install(preview, options);
      const { id, plugin } = registry.get(name);
      if (options.unconfined && !(await deps.confinement.jailStatus()).available) registry.allowUnconfined(plugin.id);
      registry.setDisabled(id, undefined);
      const problem = await lifecycle.verify(id, untilClosed(closing, options).signal);
      events.emit({ type: 'changed', instance: id });
      return descriptions.outcome(id, problem);
    },
    async disable(name, { reason = 'The owner turned it off.' } = {}) {
      const { id } = registry.get(name);
      registry.setDisabled(id, { by: 'owner', reason, at: new Date().toISOString() });
      await lifecycle.sync(id);
      return descriptions.outcome(id);
    },
    grant: changeGrants(addGrants),
    async revoke(id, request) {
      const held = await changeGrants(revokeGrants)(id, request);
      // A run that asks about hosts outlives a change to these grants, and so would its open connections.
      const run = lifecycle.runOf(registry.get(id).id);
      if (run?.gate && request.publicHosts?.length) await lifecycle.stop(run.config.instance.id);
      return held;
    },
    async setLimit(name, key, value) {
      const { id } = registry.get(name);
      writeLimit(deps.database, id, key, value);
      await lifecycle.sync(id);
      return (await api.info(id)).limits;
    },
    async setRemote(name, isRemote) {
      const instance = registry.get(name);
      if (isRemote) checkFitsWorkers(instance);
      registry.setRemote(instance.id, isRemote);
      await lifecycle.sync(instance.id);
      return api.info(instance.id);
    },
  };
  return api;
}
