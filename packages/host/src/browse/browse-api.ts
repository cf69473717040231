import { lazy } from '@plugyard/core';
import type { CallQuery } from '../calls/call-log.js';
import type { ToolStatus } from '../calls/tools-api.js';
import type { PluginInfo } from '../instances/describe.js';
import type { Parts } from '../parts.js';
import { type Activity, ACTIVITY_CALLS, activityOf } from './activity.js';
import { type InstalledPage, type InstalledQuery, installedPage, describeIn, toolPage } from './installed.js';
import type { MarketPage, Update } from './market.js';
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
  /** The sources are read again after ten minutes, or with `refresh`. */
  market(query?: PageQuery & { source?: string; refresh?: boolean }): Promise<MarketPage>;
  /** The plugins whose catalog lists a later version. For other origins, only `previewUpdate` can tell. */
  updates(options?: { locale?: string; refresh?: boolean }): Promise<Update[]>;
  /** Volume and latency of the newest calls that match. */
  activity(query?: Pick<CallQuery, 'instance' | 'tool' | 'failed'>): Promise<Activity>;
}

export function browseApi(parts: Parts): BrowseApi {
  const { registry, callLog, context } = parts;
  const market = lazy(async () => new (await import('./market.js')).Market(parts));
  const updates: BrowseApi['updates'] = async (options = {}) => (await market()).updates(options);
  return {
    installed: (query = {}) => installedPage(parts, query, () => updates({ locale: query.locale })),
    plugin: async (id, { locale } = {}) => describeIn(parts, registry.get(id), locale),
    readme: async (id, { locale = context.locale } = {}) => readReadme(registry.get(id).package, locale),
    picture: async (id, path) => readPicture(registry.get(id).package, path),
    tools: (query = {}) => toolPage(parts, query),
    market: async (query = {}) => (await market()).page(query),
    updates,
    activity: async (query) => activityOf(callLog.timings({ ...query, limit: ACTIVITY_CALLS })),
  };
}
