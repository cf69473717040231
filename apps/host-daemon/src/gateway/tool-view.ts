import { createHash } from 'node:crypto';
import { isSpecType, type Tool as McpTool } from '@modelcontextprotocol/server';
import { type Caller, escapeNumbers, type JsonObject, PlugyardError, type Tool, withHash } from '@plugyard/core';
import { agentCaller, type Client } from '../access/client.js';
import type { GatewayOptions } from './gateway.js';

const NAME_LENGTH = { least: 16, most: 64 };

export interface ViewOptions {
  /** For a client that puts a prefix of its own before each name. */
  maxNameLength: number;
  /** Only this instance's tools, without its prefix. */
  plugin: string | undefined;
}

export function parseViewOptions(query: URLSearchParams): ViewOptions {
  const { least, most } = NAME_LENGTH;
  const unknown = [...query.keys()].find((key) => key !== 'plugin' && key !== 'max-name-length');
  if (unknown !== undefined) {
    throw new PlugyardError('INPUT_INVALID', 'The address takes the parameters plugin and max-name-length only.');
  }
  const maxNameLength = Number(query.get('max-name-length') ?? most);
  if (!Number.isInteger(maxNameLength) || maxNameLength < least || maxNameLength > most) {
    throw new PlugyardError('INPUT_INVALID', `max-name-length must be a whole number from ${least} to ${most}.`);
  }
  return { maxNameLength, plugin: query.get('plugin') ?? undefined };
}

/** The tools that one client sees, under the names that it sees. */
export class ToolView {
  readonly caller: Caller;
  readonly #parts: Pick<GatewayOptions, 'host' | 'log'>;
  readonly #options: ViewOptions;
  readonly #watchers = new Set<() => void>();
  #hostNames = new Map<string, string>();
  #fingerprint: string | undefined;
  #lastRead: Promise<unknown> = Promise.resolve();

  constructor(parts: Pick<GatewayOptions, 'host' | 'log'>, client: Client, options: ViewOptions) {
    const { plugin } = options;
    const plugins =
      plugin === undefined ? client.plugins : [plugin].filter((id) => client.plugins?.includes(id) ?? true);
    this.caller = { ...agentCaller(client), instances: plugins };
    this.#parts = parts;
    this.#options = options;
    this.refresh();
  }

  /**
   * Reads take turns, so that an older list never replaces a newer one. The SDK takes no `ExactNumber`, so long numbers
   * are escaped, and what writes the list must call `restoreNumbersInText`.
   */
  list(): Promise<McpTool[]> {
    const read = this.#lastRead.then(() => this.#read());
    this.#lastRead = read.catch(() => {});
    return read;
  }

  /** Tells the watchers, if the list is no longer what it was. */
  refresh(): void {
    this.list().catch((error: unknown) => this.#parts.log.warn({ err: error }, 'The tools could not be listed.'));
  }

  /** Returns the function that stops watching. */
  watch(onChange: () => void): () => void {
    this.#watchers.add(onChange);
    return () => this.#watchers.delete(onChange);
  }

  /** A name that is not listed goes to the host as it is, which says why there is no such tool. */
  async hostName(name: string): Promise<string> {
    const { plugin, maxNameLength } = this.#options;
    const mayDiffer = plugin !== undefined || maxNameLength < NAME_LENGTH.most;
    if (mayDiffer && !this.#hostNames.has(name)) await this.list();
    return this.#hostNames.get(name) ?? (plugin === undefined ? name : `${plugin}__${name}`);
  }

  async #read(): Promise<McpTool[]> {
    const tools: McpTool[] = [];
    const hostNames = new Map<string, string>();
    for (const tool of await this.#parts.host.tools.list(this.caller)) {
      const shown = describe(tool, this.#shownName(tool.name));
      if (isSpecType.Tool(shown) && !hostNames.has(shown.name)) {
        tools.push(shown as McpTool);
        hostNames.set(shown.name, tool.name);
      } else {
        this.#parts.log.warn({ tool: tool.name }, 'A tool is left out: its schema or its name would break the list.');
      }
    }
    const before = this.#fingerprint;
    this.#fingerprint = hash(JSON.stringify(tools));
    this.#hostNames = hostNames;
    if (before !== undefined && before !== this.#fingerprint) for (const onChange of this.#watchers) onChange();
    return tools;
  }

  /** It depends on no other tool, so an install never renames one. */
  #shownName(hostName: string): string {
    const { plugin, maxNameLength } = this.#options;
    const name = plugin === undefined ? hostName : hostName.slice(hostName.indexOf('__') + 2);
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
