import {
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  type OfferedContent,
  type OfferedPrompt,
  type OfferedTemplate,
  type OfferedTool,
  PlugyardError,
  type RunObserver,
} from '@plugyard/core';
import { toResource } from './content-blocks.js';
import { METHOD_NOT_FOUND, RpcError } from './errors.js';
import { described, objectsIn, objectsOf, stringsOf } from './fields.js';
import type { McpClient } from './mcp-client.js';
import { headerProblem } from './parameter-headers.js';
import type { Wait } from './wait.js';

const MAX_PAGES = 1000;
/** A server may list every file of a drive. The rest can still be read. */
const MAX_RESOURCES = 10_000;
/** A list that has expired is read again no sooner than this. */
const LEAST_TTL_MS = 60_000;

interface List<Entry> {
  method: string;
  member: string;
  noun: string;
  /** Undefined for an entry that has no name. */
  read: (entry: JsonObject) => Entry | undefined;
  /** Of two entries with the same one, the first counts. */
  key: (entry: Entry) => string;
  limit?: number;
}

/** Reads a server's lists. One odd entry never costs the others. */
export class Listing {
  readonly #client: McpClient;
  readonly #observer: RunObserver;
  #expiry: NodeJS.Timeout | undefined;

  constructor(client: McpClient, observer: RunObserver) {
    this.#client = client;
    this.#observer = observer;
    void client.link.ended.then(() => clearTimeout(this.#expiry));
  }

  async tools(wait: Wait): Promise<(OfferedTool & { needsTask?: true })[]> {
    const list = { method: 'tools/list', member: 'tools', noun: 'tool', read: toTool, key: nameOf };
    const tools = await this.#read(list, wait);
    if (!this.#client.isStateless || !this.#client.link.wire.isHttp) return tools;
    return tools.filter(({ name, inputSchema }) => {
      const problem = headerProblem(inputSchema);
      if (problem) this.#warn(`The tool ${name} is left out: ${problem}.`);
      return !problem;
    });
  }

  /** A list that fails is left empty, since the server's tools may work all the same. */
  async content(wait: Wait): Promise<OfferedContent> {
    const read = async <Entry>(capability: string, list: List<Entry>): Promise<Entry[]> => {
      if (!this.#client.offers(capability)) return [];
      return this.#read(list, wait).catch((error: PlugyardError) => {
        if (error.code !== 'REPLY_INVALID' && error.code !== 'TIMED_OUT') throw error;
        this.#observer.log('warn', messageOf(error));
        return [];
      });
    };
    const [prompts, resources, templates] = await Promise.all([
      read('prompts', { method: 'prompts/list', member: 'prompts', noun: 'prompt', read: toPrompt, key: nameOf }),
      read('resources', {
        method: 'resources/list',
        member: 'resources',
        noun: 'resource',
        read: toResource,
        key: ({ uri }) => uri,
        limit: MAX_RESOURCES,
      }),
      read('resources', {
        method: 'resources/templates/list',
        member: 'resourceTemplates',
        noun: 'resource template',
        read: toTemplate,
        key: ({ uriTemplate }) => uriTemplate,
      }),
    ]);
    const instructions = this.#client.sdk.getInstructions();
    return { ...(instructions && { instructions }), prompts, resources, templates };
  }

  async #read<Entry>(list: List<Entry>, wait: Wait): Promise<Entry[]> {
    const { noun, limit = Infinity } = list;
    const entries = new Map<string, Entry>();
    let namelessCount = 0;
    for await (const page of this.#pages(list, wait)) {
      for (const given of page) {
        const entry = isJsonObject(given) ? list.read(given) : undefined;
        if (!entry) namelessCount++;
        else if (!entries.has(list.key(entry))) entries.set(list.key(entry), entry);
      }
      if (entries.size <= limit) continue;
      this.#observer.log('warn', `Only the first ${limit} entries of the ${noun} list are listed.`);
      break;
    }
    if (namelessCount > 0) this.#warn(`Entries of the ${noun} list that have no name were left out: ${namelessCount}.`);
    return [...entries.values()].slice(0, limit);
  }

  async *#pages<Entry>({ method, member, noun }: List<Entry>, wait: Wait): AsyncGenerator<Json[]> {
    const seen = new Set<string>();
    let cursor: string | undefined;
    for (;;) {
      let page: JsonObject;
      try {
        page = await this.#client.request(method, { cursor }, wait);
      } catch (error) {
        if (!(error instanceof RpcError)) throw error;
        // An empty cursor is a cursor, but some servers mean "no more" by it, and refuse it or start again.
        if (error.rpcCode === METHOD_NOT_FOUND || cursor === '') return;
        throw new PlugyardError('REPLY_INVALID', `The server could not list its ${noun}s: ${error.message}`);
      }
      const { [member]: entries, nextCursor, ttlMs } = page;
      // Go writes an empty list as null.
      if (!Array.isArray(entries) && entries !== null)
        throw new PlugyardError('REPLY_INVALID', `The answer to ${method} has no "${member}" array.`);
      if (typeof ttlMs === 'number' && !this.#client.offers(method.split('/')[0] ?? '', 'listChanged'))
        this.#expireAfter(ttlMs);
      yield entries ?? [];

      if (typeof nextCursor !== 'string' || (seen.has('') && (nextCursor === '' || seen.has(nextCursor)))) return;
      if (seen.has(nextCursor)) return this.#warn(`The ${noun} list repeats a cursor, so paging stopped there.`);
      seen.add(nextCursor);
      if (seen.size === MAX_PAGES)
        return this.#warn(`The ${noun} list has over ${MAX_PAGES} pages, so paging stopped there.`);
      cursor = nextCursor;
    }
  }

  /** For a server that announces no changes, and says how long a list holds instead. */
  #expireAfter(ttlMs: number): void {
    const expire = (): void => {
      this.#expiry = undefined;
      this.#observer.changed();
    };
    this.#expiry ??= setTimeout(expire, Math.min(Math.max(ttlMs, LEAST_TTL_MS), 2 ** 31 - 1)).unref();
  }

  #warn(message: string): void {
    this.#observer.log('warn', message);
    this.#observer.lint({ rule: 'protocol', message });
  }
}

function nameOf({ name }: { name: string }): string {
  return name;
}

function toTool(entry: JsonObject): (OfferedTool & { needsTask?: true }) | undefined {
  const { name } = stringsOf(entry, 'name');
  if (!name) return undefined;
  const needsTask = objectsOf(entry, 'execution').execution?.taskSupport === 'required';
  const schemas = objectsOf(entry, 'inputSchema', 'outputSchema');
  return { name, ...described(entry), ...schemas, ...(needsTask && { needsTask }) };
}

function toPrompt(entry: JsonObject): OfferedPrompt | undefined {
  const { name } = stringsOf(entry, 'name');
  if (!name) return undefined;
  const args = objectsIn(entry.arguments).flatMap((given) => {
    const { name: argument, ...texts } = stringsOf(given, 'name', 'title', 'description');
    const { required } = given;
    return argument ? [{ name: argument, ...texts, ...(typeof required === 'boolean' && { required }) }] : [];
  });
  return { name, ...described(entry), ...(Array.isArray(entry.arguments) && { arguments: args }) };
}

function toTemplate(entry: JsonObject): OfferedTemplate | undefined {
  const { uriTemplate, name, ...type } = stringsOf(entry, 'uriTemplate', 'name', 'mimeType');
  return uriTemplate ? { uriTemplate, name: name ?? uriTemplate, ...type, ...described(entry) } : undefined;
}
