import {
  type Caller,
  didYouMean,
  failure,
  isJsonObject,
  type Json,
  type JsonObject,
  parseJson,
  quote,
  stringifyJson,
  success,
  type Tool,
  type ToolResult,
  type Tools,
  toFailure,
  truncate,
} from '@plugyard/core';
import { definitionsFor, LIST, pluginsOf, READ, RESULTS, SEARCH, WRITE } from './definitions.js';
import { summaryOf, ToolIndex } from './tool-index.js';

/** OpenAI refuses a request with more than 128 tools, and models choose badly well before that. */
export const MAX_LISTED_TOOLS = 100;
const PAGE_LENGTH = 200;
/** A search gives whole definitions up to this many characters, and one line for each further match. */
const MAX_DEFINITIONS_LENGTH = 30_000;

export interface SearchModeOptions {
  /** While a caller has at most this many tools, it is given the tools themselves. By default it never is. */
  above?: number;
  /** Share one between wrappers of the same tools, so that they are indexed once. */
  index?: ToolIndex;
}

/**
 * Offers four small tools in place of `tools`: to search them, to list one plugin's, and to call one that reads or one
 * that writes. Every list and call goes to `tools` with the same caller, so its limits and approvals hold.
 */
export function withToolSearch(tools: Tools, { above = -1, index = new ToolIndex() }: SearchModeOptions = {}): Tools {
  async function run(name: string, args: JsonObject, caller: Caller | undefined): Promise<ToolResult> {
    if (name === SEARCH) return search(index, await tools.list(caller), args);
    if (name === LIST) return list(await tools.list(caller), args);
    const { name: target, input: given, ...stray } = args;
    if (typeof target !== 'string') return invalid(`${name} needs the "name" of a tool.`, `Find one with ${SEARCH}.`);
    const input = readInput(given);
    if (!input || Object.keys(stray).length > 0) {
      return invalid(`The arguments for ${quote(target)} must be one object, under "input".`, 'Nothing was run.');
    }
    const tool = (await tools.list(caller)).find((listed) => listed.name === target);
    if (!tool) return failure('NOT_FOUND', `There is no tool ${quote(target)}.`, `Find its name with ${SEARCH}.`);
    if (name === WRITE) return tools.call(target, input, caller);
    if (!tool.readOnly) return failure('NOT_ALLOWED', `${target} is not read-only.`, `Call it with ${WRITE}.`);
    // The tool may have changed since it was listed.
    return tools.call(target, input, { role: 'agent', ...caller, readOnly: true });
  }

  return {
    async list(caller) {
      const all = await tools.list(caller);
      return all.length > above ? definitionsFor(all) : all;
    },
    call: (name, input, caller) =>
      [SEARCH, LIST, READ, WRITE].includes(name)
        ? run(name, isJsonObject(input) ? input : {}, caller).catch(toFailure)
        : tools.call(name, input, caller),
  };
}

function search(index: ToolIndex, tools: Tool[], { query, limit }: JsonObject): ToolResult {
  if (typeof query !== 'string' || !query.trim()) return invalid(`${SEARCH} needs a "query" of a few keywords.`);
  const found = index.search(tools, query, Math.min(wholeNumber(limit) || RESULTS.usual, RESULTS.most));
  if (found.length === 0) return success(`No tool matches. Try other words, or ${LIST}.`);
  let length = 0;
  const lines = found.map((tool, rank) => {
    const { name, description, inputSchema } = tool;
    const shown = truncate(description, MAX_DEFINITIONS_LENGTH / 3);
    const definition = stringifyJson({ name, callWith: callFor(tool), description: shown, inputSchema });
    length += definition.length;
    return rank === 0 || length <= MAX_DEFINITIONS_LENGTH ? definition : `${lineFor(tool)} (Search its name for more.)`;
  });
  return success(lines.join('\n'));
}

function list(tools: Tool[], { plugin, offset }: JsonObject): ToolResult {
  const lines = plugin ? tools.filter(({ instance }) => instance === plugin).map(lineFor) : pluginsOf(tools);
  if (plugin && lines.length === 0) {
    const meant = typeof plugin === 'string' && didYouMean(plugin, [...new Set(tools.map(({ instance }) => instance))]);
    return failure('NOT_FOUND', `No plugin ${quote(plugin)} has tools.`, meant || 'Leave "plugin" out to list them.');
  }
  const start = wholeNumber(offset);
  const end = start + PAGE_LENGTH;
  const more = end < lines.length ? [`${lines.length - end} more follow at offset ${end}.`] : [];
  return success([...lines.slice(start, end), ...more].join('\n') || 'There are no more.');
}

/** Some models can write an object of unknown shape only as a string of JSON. */
function readInput(given: Json | undefined): JsonObject | undefined {
  try {
    const input = typeof given === 'string' ? parseJson(given || '{}') : (given ?? {});
    return isJsonObject(input) ? input : undefined;
  } catch {
    return undefined;
  }
}

function lineFor(tool: Tool): string {
  return `${tool.name} [${callFor(tool)}]: ${summaryOf(tool)}`;
}

function callFor({ readOnly }: Tool): string {
  return readOnly ? READ : WRITE;
}

function wholeNumber(value: Json | undefined): number {
  return Math.max(Math.trunc(Number(value)) || 0, 0);
}

function invalid(message: string, hint?: string): ToolResult {
  return failure('INPUT_INVALID', message, hint);
}
