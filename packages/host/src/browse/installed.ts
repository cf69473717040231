import { copyJson, type Plugin } from '@plugyard/core';
import { describeFields } from '@plugyard/settings-migrate';
import { repairInputSchema } from '../calls/repair-schema.js';
import { statusOf, type ToolStatus } from '../calls/tools-api.js';
import { type BrokenFolder, replacementsAwaitingConsent, scannedFolders } from '../installs/scanned.js';
import { describe, type PluginInfo, type PluginSummary, summarise } from '../instances/describe.js';
import type { Instance } from '../instances/instance.js';
import type { Parts } from '../parts.js';
import { inLanguage } from './language.js';
import type { Update } from './market.js';
import { DEFAULT_PAGE_SIZE, hasWords, type Page, type PageQuery, pageOf } from './paging.js';

type Entry = PluginSummary | BrokenFolder;
type Group = 'on' | 'attention' | 'off';

export interface InstalledQuery extends PageQuery {
  /** `attention`: it needs setup or consent, is restarting, or is broken. */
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
  'needs-setup': 'attention',
  'awaiting-consent': 'attention',
  broken: 'attention',
  disabled: 'off',
};

/** What Scan found comes first, since it waits for the owner. */
export async function installedPage(
  parts: Parts,
  query: InstalledQuery,
  updates: () => Promise<Update[]>,
): Promise<InstalledPage> {
  const { text, only, locale } = query;
  const instances = new Map(parts.registry.all().map((instance) => [instance.id, instance]));
  const summaries = await Promise.all([...instances.values()].map((instance) => summarise(instance, parts)));
  let entries: Entry[] = [...scannedFolders(parts), ...summaries];
  const counts = { on: 0, attention: 0, off: 0 };
  for (const { status } of entries) counts[GROUPS[status]]++;

  async function translate(entry: Entry): Promise<Entry> {
    const instance = entry.status !== 'broken' && instances.get(entry.id);
    return instance ? summarise(await inLanguage(parts, instance, locale), parts) : entry;
  }

  if (only === 'updates') {
    const outdated = new Set((await updates()).map(({ plugin }) => plugin));
    entries = entries.filter((entry) => entry.status !== 'broken' && outdated.has(entry.plugin));
  } else if (only) {
    entries = entries.filter(({ status }) => GROUPS[status] === only);
  }
  // Only a search has to read every manifest in the reader's language.
  if (text) entries = (await Promise.all(entries.map(translate))).filter((entry) => hasWords(text, ...wordsOf(entry)));
  const { items, more } = pageOf(entries, query);
  return {
    items: await Promise.all(items.map(translate)),
    more,
    counts,
    folder: parts.context.home.plugins,
    replaceable: replacementsAwaitingConsent(parts),
  };
}

export async function describeIn(parts: Parts, instance: Instance, locale: string | undefined): Promise<PluginInfo> {
  const shown = await inLanguage(parts, instance, locale);
  const info = await describe(instance, parts);
  return {
    ...info,
    ...(await summarise(shown, parts)),
    settings: describeFields(await parts.configurations.setupOf(shown)),
    tools: translateTools(info.tools, shown.plugin),
  };
}

/** It reads only as many plugins as it takes to fill the page. */
export async function toolPage(parts: Parts, query: PageQuery & { instance?: string }): Promise<Page<ToolStatus>> {
  const { registry, configurations, toolLists } = parts;
  const { text, offset = 0, limit = DEFAULT_PAGE_SIZE, locale } = query;
  const found: ToolStatus[] = [];
  for (const instance of query.instance === undefined ? registry.all() : [registry.get(query.instance)]) {
    if (found.length > offset + limit) break;
    if (query.instance === undefined && (await configurations.obstacleOf(instance))) continue;
    const listed = toolLists.get(instance)?.tools.map((served) => statusOf(served, instance)) ?? [];
    const tools = translateTools(listed, (await inLanguage(parts, instance, locale)).plugin);
    found.push(...tools.filter(({ name, label, description }) => hasWords(text, name, label, description)));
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

function wordsOf(entry: Entry): string[] {
  return entry.status === 'broken' ? [entry.id] : [entry.id, entry.name, entry.description];
}
