import {
  isJsonObject,
  type Json,
  type JsonObject,
  type OfferedTool,
  PlugyardError,
  type RunObserver,
} from '@plugyard/core';
import { METHOD_NOT_FOUND, RpcError } from './errors.js';
import type { Exchange } from './exchange.js';
import { described, objectsOf } from './fields.js';
import type { Wait } from './wait.js';

const MAX_PAGES = 1000;

/** Reads every page of `tools/list`. Of two tools with one name, the first counts. */
export async function listTools(exchange: Exchange, observer: RunObserver, wait: Wait): Promise<OfferedTool[]> {
  const tools = new Map<string, OfferedTool>();
  const warn = (message: string): void => {
    observer.log('warn', message);
    observer.lint({ rule: 'protocol', message });
  };

  let namelessCount = 0;
  for await (const page of pages(exchange, wait, warn)) {
    for (const entry of page) {
      const tool = isJsonObject(entry) ? toOfferedTool(entry) : undefined;
      if (!tool) namelessCount++;
      else if (!tools.has(tool.name)) tools.set(tool.name, tool);
    }
  }
  if (namelessCount > 0) warn(`Entries of the tool list that have no name were left out: ${namelessCount}.`);
  return [...tools.values()];
}

async function* pages(exchange: Exchange, wait: Wait, warn: (message: string) => void): AsyncGenerator<Json[]> {
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (;;) {
    const { tools, nextCursor } = await requestPage(exchange, cursor, wait);
    // Go writes an empty list as null.
    if (!Array.isArray(tools) && tools !== null) {
      throw new PlugyardError('REPLY_INVALID', 'The answer to tools/list has no "tools" array.');
    }
    yield tools ?? [];

    if (typeof nextCursor !== 'string' || nextCursor === '') return;
    if (seen.has(nextCursor)) return warn('The tool list repeats a cursor, so paging stopped there.');
    seen.add(nextCursor);
    if (seen.size === MAX_PAGES) return warn(`The tool list has over ${MAX_PAGES} pages, so paging stopped there.`);
    cursor = nextCursor;
  }
}

async function requestPage(exchange: Exchange, cursor: string | undefined, wait: Wait): Promise<JsonObject> {
  try {
    const page = await exchange.request('tools/list', { cursor }, { wait });
    return isJsonObject(page) ? page : {};
  } catch (error) {
    if (!(error instanceof RpcError)) throw error;
    if (error.rpcCode === METHOD_NOT_FOUND) return { tools: [] };
    throw new PlugyardError('REPLY_INVALID', `The server could not list its tools: ${error.message}`);
  }
}

function toOfferedTool(entry: JsonObject): OfferedTool | undefined {
  const { name } = entry;
  if (typeof name !== 'string' || name === '') return undefined;
  return { name, ...described(entry), ...objectsOf(entry, 'inputSchema', 'outputSchema') };
}
