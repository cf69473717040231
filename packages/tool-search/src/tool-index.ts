import { isJsonObject, type Tool } from '@plugyard/core';
import MiniSearch from 'minisearch';
import { isSynonymGroup, tokenize, toTerms } from './terms.js';

export const DEFAULT_RESULTS = 10;
export const MAX_QUERY_LENGTH = 500;
export const MAX_INDEXED_LENGTH = 2000;

const BOOSTS = { title: 1, plugin: 2, summary: 1, description: 1, parameters: 0.5 };
const FIELDS = Object.keys(BOOSTS) as (keyof typeof BOOSTS)[];

type Entry = Record<'id' | keyof typeof BOOSTS, string>;

/** A full-text index of tools. Keep one and reuse it: each search indexes only what has changed since the last. */
export class ToolIndex {
  readonly #entries = new Map<string, Entry>();
  readonly #index = new MiniSearch<Entry>({
    fields: FIELDS,
    tokenize,
    processTerm: toTerms,
    searchOptions: {
      boost: BOOSTS,
      boostTerm: (term) => (isSynonymGroup(term) ? 0.5 : 1),
      prefix: (term) => term.length >= 3 && !isSynonymGroup(term),
      fuzzy: (term) => term.length >= 5 && 1,
    },
  });

  /** Those of `tools` that match `text`, best first. A tool's exact name puts that tool first. */
  search<T extends Tool>(tools: readonly T[], text: string, limit = DEFAULT_RESULTS): T[] {
    const byName = new Map(tools.map((tool) => [tool.name, tool]));
    this.#update(byName);
    const query = text.trim().slice(0, MAX_QUERY_LENGTH);
    const named = tools.filter(({ name, localName }) => name === query || localName === query);
    const ranked = this.#index.search(query).flatMap(({ id }) => byName.get(id) ?? []);
    return [...new Set([...named, ...ranked])].slice(0, limit);
  }

  #update(tools: Map<string, Tool>): void {
    for (const [name, entry] of this.#entries) {
      const tool = tools.get(name);
      if (tool && isSame(entry, toEntry(tool))) continue;
      this.#index.remove(entry);
      this.#entries.delete(name);
    }
    for (const [name, tool] of tools) {
      if (this.#entries.has(name)) continue;
      const entry = toEntry(tool);
      this.#index.add(entry);
      this.#entries.set(name, entry);
    }
  }
}

/** The first sentence of a description. */
export function summaryOf({ description }: Tool): string {
  return /\S.{0,200}?(?=[.。]\s|\n|$)|\S.{0,200}/.exec(description)?.[0] ?? '';
}

function toEntry(tool: Tool): Entry {
  const { name, instance, localName, label = '', description, inputSchema } = tool;
  return {
    id: name,
    title: `${localName} ${label}`,
    plugin: instance,
    summary: summaryOf(tool),
    description: description.slice(0, MAX_INDEXED_LENGTH),
    parameters: isJsonObject(inputSchema.properties) ? Object.keys(inputSchema.properties).join(' ') : '',
  };
}

function isSame(a: Entry, b: Entry): boolean {
  return FIELDS.every((field) => a[field] === b[field]);
}
