import { createHash } from 'node:crypto';
import { isSpecType, type Tool as McpTool } from '@modelcontextprotocol/server';
import {
  type Caller,
  escapeNumbers,
  type JsonObject,
  PlugyardError,
  type Tool,
  type Tools,
  withHash,
} from '@plugyard/core';
import type { ResolvedOptions } from '../options.js';

const NAME_LENGTH = { least: 16, most: 64 };

export interface ViewOptions {
  /** For a client that puts a prefix of its own before each name. */
  maxNameLength: number;
  /** Only this instance's tools, without its prefix. */
  plugin: string | undefined;
  /** A few tools to search and call the host's, in their place. */
  searches: boolean;
}

export function parseViewOptions(query: URLSearchParams): ViewOptions {
  const { least, most } = NAME_LENGTH;
  const unknown = [...query.keys()].find((key) => !['plugin', 'max-name-length', 'tools'].includes(key));
  if (unknown !== undefined) {
    throw new PlugyardError(
      'INPUT_INVALID',
      'The address takes the parameters plugin, max-name-length and tools only.',
    );
  }
  const maxNameLength = Number(query.get('max-name-length') ?? most);
  if (!Number.isInteger(maxNameLength) || maxNameLength < least || maxNameLength > most) {
    throw new PlugyardError('INPUT_INVALID', `max-name-length must be a whole number from ${least} to ${most}.`);
  }
  const tools = query.get('tools') ?? 'all';
  if (tools !== 'all' && tools !== 'search') throw new PlugyardError('INPUT_INVALID', 'tools must be all or search.');
  return { maxNameLength, plugin: query.get('plugin') ?? undefined, searches: tools === 'search' };
}

/** The tools that one client sees, under the names that it sees. */
export class ToolView {
  readonly caller: Caller;
  readonly #tools: Pick<Tools, 'list'>;
  readonly #log: ResolvedOptions['log'];
  readonly #options: ViewOptions;
  readonly #watchers = new Set<() => void>();
  #hostNames = new Map<string, string>();
  #fingerprint: string | undefined;
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor({ tools, log }: { tools: Tools; log: ResolvedOptions['log'] }, caller: Caller, options: ViewOptions) {
    const { plugin } = options;
    const instances =
      plugin === undefined ? caller.instances : [plugin].filter((id) => caller.instances?.includes(id) ?? true);
    this.caller = { ...caller, instances };
    this.#tools = tools;
    this.#log = log;
    this.#options = options;
    this.refresh();
  }

  /**
   * Reads run one at a time, so that an older list never replaces a newer one. The SDK cannot handle an
   * `ExactNumber`, so long numbers are escaped, and the code that serializes the list must call `restoreNumbersInText`.
   */
  list(): Promise<McpTool[]> {
    const read = this.#lastRead.then(() => this.#read());
    this.#lastRead = read.catch(() => {});
    return read;
  }

  /** Reads the list again, and notifies the watchers if it has changed. */
  refresh(): void {
    this.list().catch((error: unknown) => this.#log.warn({ err: error }, 'The tools could not be listed.'));
  }

  /** Returns the function that stops watching. */
  watch(onChange: () => void): () => void {
    this.#watchers.add(onChange);
    return () => this.#watchers.delete(onChange);
  }

  /** The host's name for a tool. An unlisted name is passed on, so that the host explains why there is no such tool. */
  async hostName(name: string): Promise<string> {
    const { plugin, maxNameLength } = this.#options;
    const mayDiffer = plugin !== undefined || maxNameLength < NAME_LENGTH.most;
    if (mayDiffer && !this.#hostNames.has(name)) await this.list();
    return this.#hostNames.get(name) ?? (plugin === undefined ? name : `${plugin}__${name}`);
  }

  async #read(): Promise<McpTool[]> {
    const tools: McpTool[] = [];
    const hostNames = new Map<string, string>();
    for (const tool of await this.#tools.list(this.caller)) {
      const shown = describe(tool, this.#shownName(tool.name));
      if (isSpecType.Tool(shown) && !hostNames.has(shown.name)) {
        tools.push(shown as McpTool);
        hostNames.set(shown.name, tool.name);
      } else {
        this.#log.warn({ tool: tool.name }, 'A tool is left out: its schema or its name would break the list.');
      }
    }
    const before = this.#fingerprint;
    this.#fingerprint = hash(JSON.stringify(tools));
    this.#hostNames = hostNames;
    if (before !== undefined && before !== this.#fingerprint) for (const onChange of this.#watchers) onChange();
    return tools;
  }

  /** The name depends on no other tool, so installing a plugin never renames a tool. */
  #shownName(hostName: string): string {
    const { plugin, maxNameLength } = this.#options;
    const name = plugin === undefined ? hostName : hostName.replace(/^.*?__/, '');
    return name.length <= maxNameLength ? name : withHash(name, maxNameLength, hostName);
  }
}

/**
 * The output schema is left out. A client that has one throws away any result that does not fit it, after the tool
 * has run, and masking a secret can break a pattern, an enum or a type.
 */
function describe({ label, description, inputSchema, readOnly }: Tool, name: string): JsonObject {
  return {
    name,
    ...(label && { title: label }),
    description,
    inputSchema: escapeNumbers(inputSchema),
    annotations: { readOnlyHint: readOnly },
  };
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
