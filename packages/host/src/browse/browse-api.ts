import { lazy } from '@plugyard/core';
import type { ToolStatus } from '../catalog/tool-status.js';
import type { Update } from '../installs/found-updates.js';
import { type Activity, ACTIVITY_CALLS, activityOf } from '../log/activity.js';
import type { CallLog, CallQuery } from '../log/call-log.js';
import type { PluginInfo } from '../views/describe.js';
import {
  describeIn,
  type InstalledDeps,
  type InstalledPage,
  installedPage,
  type InstalledQuery,
  toolPage,
} from './installed.js';
import type { MarketDeps, MarketPage } from './market.js';
import type { Page, PageQuery } from './paging.js';
import { type Picture, type Readme, readPicture, readReadme } from './readme.js';

/**
 * What a screen shows: a page at a time, with manifests' text in the reader's `locale`, which by default is the host's.
 * None of it starts a plugin.
 */
export interface BrowseApi {
  installed(query?: InstalledQuery): Promise<InstalledPage>;
  plugin(id: string, options?: { locale?: string }): Promise<PluginInfo>;
  /** Null when the package has none. */
  readme(id: string, options?: { locale?: string }): Promise<Readme | null>;
  /** `path` counts from the package's folder, and must stay inside it. */
  picture(id: string, path: string): Promise<Picture>;
  /** The tools that plugins last listed: those of one instance, or of all that can run. */
  tools(query?: PageQuery & { instance?: string }): Promise<Page<ToolStatus>>;
  /** The sources are read again after ten minutes, or with `refresh`. Only a refresh waits for a slow one. */
  market(query?: PageQuery & { source?: string; refresh?: boolean }): Promise<MarketPage>;
  /** The plugins whose catalog lists a later version, and those for which `previewUpdate` has found one. */
  updates(options?: { locale?: string; refresh?: boolean }): Promise<Update[]>;
  /** Volume and latency of the newest calls that match. */
  activity(query?: Omit<CallQuery, 'before' | 'after' | 'limit'>): Promise<Activity>;
  /** The name of everyone who has a call in the log. */
  callers(): Promise<string[]>;
}

export function browseApi(deps: InstalledDeps & MarketDeps & { callLog: CallLog }): BrowseApi {
  const { registry, callLog } = deps;
  const market = lazy(async () => new (await import('./market.js')).Market(deps));
  const updates: BrowseApi['updates'] = async (options = {}) => (await market()).updates(options);
  return {
    installed: (query = {}) => installedPage(deps, query, () => updates({ locale: query.locale })),
    plugin: async (id, { locale } = {}) => describeIn(deps, registry.get(id), locale),
    readme: async (id, { locale = deps.locale } = {}) => readReadme(registry.get(id).package, locale),
    picture: async (id, path) => readPicture(registry.get(id).package, path),
    tools: (query = {}) => toolPage(deps, query),
    market: async (query = {}) => (await market()).page(query),
    updates,
    activity: async (query) => activityOf(callLog.timings({ ...query, limit: ACTIVITY_CALLS })),
    callers: async () => callLog.callers(),
  };
}
