import { copyJson, hasWords, type Plugin } from '@plugyard/core';
import { describeFields } from '@plugyard/settings-migrate';
import type { Catalog } from '../catalog/catalog.js';
import { type ToolStatus, toolStatusOf } from '../catalog/tool-status.js';
import type { Update } from '../installs/found-updates.js';
import type { BrokenFolder, ScannedFolders } from '../installs/scanned.js';
import type { Configurations } from '../instances/configuration.js';
import type { Instance } from '../instances/instance.js';
import type { Registry } from '../instances/registry.js';
import type { Packages } from '../packages/packages.js';
import { repairInputSchema } from '../schemas/repair-schema.js';
import type { Home } from '../store/home.js';
import type { Descriptions, PluginInfo, PluginSummary } from '../views/describe.js';
import { inLanguage } from '../views/language.js';
import { DEFAULT_PAGE_SIZE, type Page, pageOf, type PageQuery } from './paging.js';

type Entry = PluginSummary | BrokenFolder;
type Group = 'on' | 'attention' | 'off';

export interface InstalledQuery extends PageQuery {
  /** `attention`: it needs setup, consent or a review, is restarting or broken, or the host has turned it off. */
  only?: Group | 'updates';
}

export interface InstalledPage extends Page<Entry> {
  /** Of all that there are, whatever the query. */
  counts: Record<Group, number>;
  /** Where Scan looks. */
  folder: string;
  /** The installed plugins that a folder there would replace, once the owner agrees. */
  replaceable: string[];
}

const GROUPS: Record<Entry['status'], Group> = {
  ready: 'on',
  starting: 'on',
  running: 'on',
  restarting: 'attention',
  failed: 'attention',
  'needs-setup': 'attention',
  'needs-owner': 'attention',
  'needs-sign-in': 'attention',
  'awaiting-consent': 'attention',
  broken: 'attention',
  disabled: 'off',
};

export interface InstalledDeps {
  home: Home;
  registry: Registry;
  packages: Packages;
  configurations: Configurations;
  catalog: Catalog;
  descriptions: Descriptions;
  scanned: ScannedFolders;
}

/** Scanned folders come first, since they wait for the owner. */
export async function installedPage(
  deps: InstalledDeps,
  query: InstalledQuery,
  updates: () => Promise<Update[]>,
): Promise<InstalledPage> {
  const { text, only, locale } = query;
  const instances = new Map(deps.registry.all().map((instance) => [instance.id, instance]));
  const summaries = await deps.descriptions.summaries([...instances.values()]);
  let entries: Entry[] = [...deps.scanned.list(), ...summaries];
  const counts = { on: 0, attention: 0, off: 0 };
  for (const entry of entries) counts[groupOf(entry)]++;

  async function translate(entry: Entry): Promise<Entry> {
    const instance = entry.status !== 'broken' && instances.get(entry.id);
    return instance ? deps.descriptions.summary(await inLanguage(deps.packages, instance, locale)) : entry;
  }

  if (only === 'updates') {
    const outdated = new Set((await updates()).map(({ plugin }) => plugin));
    entries = entries.filter((entry) => entry.status !== 'broken' && outdated.has(entry.plugin));
  } else if (only) {
    entries = entries.filter((entry) => groupOf(entry) === only);
  }
  // Only a search has to read every manifest in the reader's language.
  if (text) entries = (await Promise.all(entries.map(translate))).filter((entry) => hasWords(text, ...wordsOf(entry)));
  const { items, more } = pageOf(entries, query);
  return {
    items: await Promise.all(items.map(translate)),
    more,
    counts,
    folder: deps.home.plugins,
    replaceable: deps.scanned.replaceable(),
  };
}

export async function describeIn(
  deps: InstalledDeps,
  instance: Instance,
  locale: string | undefined,
): Promise<PluginInfo> {
  const shown = await inLanguage(deps.packages, instance, locale);
  const info = await deps.descriptions.info(instance);
  return {
    ...info,
    ...(await deps.descriptions.summary(shown)),
    settings: describeFields(await deps.configurations.setupOf(shown)),
    tools: translateTools(info.tools, shown.plugin),
  };
}

/** It reads only as many plugins as it takes to fill the page. */
export async function toolPage(
  deps: InstalledDeps,
  query: PageQuery & { instance?: string },
): Promise<Page<ToolStatus>> {
  const { registry, configurations, catalog } = deps;
  const { text, offset = 0, limit = DEFAULT_PAGE_SIZE, locale } = query;
  const found: ToolStatus[] = [];
  for (const instance of query.instance === undefined ? registry.all() : [registry.get(query.instance)]) {
    if (found.length > offset + limit) break;
    if (query.instance === undefined && (await configurations.blockerOf(instance))) continue;
    const listed = catalog.toolsOf(instance)?.tools.map((served) => toolStatusOf(served, instance)) ?? [];
    const tools = translateTools(listed, (await inLanguage(deps.packages, instance, locale)).plugin);
    found.push(
      ...tools.filter(({ name, localName, label, description }) =>
        hasWords(text, name, `${instance.id}__${localName}`, `${instance.id}.${localName}`, label, description),
      ),
    );
  }
  return pageOf(found, query);
}

function translateTools(tools: ToolStatus[], plugin: Plugin): ToolStatus[] {
  const declarations = new Map(plugin.tools.map((declared) => [declared.name, declared]));
  return tools.map((tool) => {
    const { label, description, inputSchema } = declarations.get(tool.localName) ?? {};
    return {
      ...tool,
      ...(label && { label }),
      ...(description && { description }),
      ...(inputSchema && { inputSchema: repairInputSchema(copyJson(inputSchema), () => {}) }),
    };
  });
}

function groupOf(entry: Entry): Group {
  if (entry.status === 'disabled') return entry.gaveUp ? 'attention' : 'off';
  return entry.status !== 'broken' && entry.reviewDue ? 'attention' : GROUPS[entry.status];
}

function wordsOf(entry: Entry): string[] {
  return entry.status === 'broken' ? [entry.id] : [entry.id, entry.name, entry.description];
}
