import { isSpecType, type Tool as McpTool } from '@modelcontextprotocol/server';
import { type Caller, escapeNumbers, type JsonObject, type Tool, type Tools } from '@plugyard/core';
import { acceptable } from '../acceptable.js';
import type { Names } from '../names.js';
import type { ResolvedOptions } from '../options.js';
import { type ListName, Snapshot } from '../snapshot.js';
import type { OutputCheck, OutputSchemas } from './output-schemas.js';

export interface ShownTool {
  /** The host's name for it. */
  name: string;
  localName: string;
  listed: McpTool;
  /** Present if its output schema is listed. */
  checkOutput: OutputCheck | undefined;
}

interface Deps {
  tools: Pick<Tools, 'list'>;
  caller: Caller;
  names: Names;
  outputSchemas: OutputSchemas;
  log: ResolvedOptions['log'];
  onChange: (list: ListName) => void;
}

/** The tools that one client sees, under the names that it sees. */
export class ToolView {
  readonly #deps: Deps;
  readonly #shown: Snapshot<Map<string, ShownTool>>;
  /** The host's names of the tools that have not kept to their output schema. */
  readonly #untrue = new Set<string>();

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#shown = new Snapshot(
      () => this.#read(),
      (shown) => ({ tools: listOf(shown) }),
      deps.onChange,
    );
    this.refresh();
  }

  /** Long numbers are escaped for the SDK, so the code that serializes the list must call `restoreNumbersInText`. */
  async list(): Promise<McpTool[]> {
    return listOf(await this.#shown.read());
  }

  /** Reads the list again, and reports it if it has changed. */
  refresh(): void {
    this.list().catch((error: unknown) => this.#deps.log.warn({ err: error }, 'The tools could not be listed.'));
  }

  /** The tool that a client means by this name, if it is listed. */
  async find(name: string): Promise<ShownTool | undefined> {
    const known = this.#shown.current?.get(name);
    if (known) return known;
    const shown = await this.#shown.read();
    // An MCP App calls its server's tools by their own names.
    const ofApps = [...shown.values()].filter(({ localName, listed }) => localName === name && listed._meta?.ui);
    return shown.get(name) ?? (ofApps.length === 1 ? ofApps[0] : undefined);
  }

  /** Stops listing the output schema of a tool that gives no structured result. */
  withdrawOutputSchema({ name }: ShownTool): void {
    this.#untrue.add(name);
    this.refresh();
  }

  async #read(): Promise<Map<string, ShownTool>> {
    const { tools, caller, names, outputSchemas, log } = this.#deps;
    const shown = new Map<string, ShownTool>();
    for (const tool of await tools.list(caller)) {
      const { name, localName } = tool;
      const outputSchema = this.#untrue.has(name) ? undefined : listable(tool.outputSchema);
      const checkOutput = outputSchema && outputSchemas.checkFor(outputSchema);
      const listed = acceptable(describe(tool, names, checkOutput && outputSchema), isSpecType.Tool) as
        | McpTool
        | undefined;
      if (listed && !shown.has(listed.name)) {
        listed.annotations = { ...listed.annotations, readOnlyHint: tool.readOnly };
        shown.set(listed.name, { name, localName, listed, checkOutput });
      } else log.warn({ tool: name }, 'A tool is left out: its schema or its name would break the list.');
    }
    return shown;
  }
}

function listOf(shown: Map<string, ShownTool>): McpTool[] {
  return [...shown.values()].map(({ listed }) => listed);
}

/** A client keeps compiled schemas by `$id`, which two servers may share. The earlier revisions take only an object for each property. */
function listable(schema: JsonObject | undefined): JsonObject | undefined {
  if (!schema) return undefined;
  const { $id: _id, ...anonymous } = schema;
  const hasObjects = Object.values(anonymous.properties ?? {}).every(
    (field) => typeof field === 'object' && field !== null,
  );
  return hasObjects ? anonymous : undefined;
}

function describe(tool: Tool, names: Names, outputSchema: JsonObject | undefined): JsonObject {
  const { instance, label, description, inputSchema, annotations, icons, _meta } = tool;
  return escapeNumbers({
    name: names.tool(tool),
    ...(label && { title: label }),
    description,
    inputSchema,
    ...(outputSchema && { outputSchema }),
    ...(annotations && { annotations }),
    ...(icons && { icons }),
    ...(_meta && { _meta: names.meta(instance, _meta) }),
  });
}
