import { createHash } from 'node:crypto';
import { isSpecType, type Tool as McpTool } from '@modelcontextprotocol/server';
import { type Caller, escapeNumbers, type JsonObject, parseJson, type SerializedTool } from '@plugyard/core';
import { acceptable } from '../acceptable.js';
import type { Names } from '../names.js';
import type { ResolvedOptions } from '../options.js';
import { type ListName, Snapshot } from '../snapshot.js';
import { ListedTool } from './listed-tool.js';
import type { OutputCheck, OutputSchemas } from './output-schemas.js';
import type { SoundTools } from './sound-tools.js';

export interface ShownTool {
  /** The host's name for it. */
  name: string;
  localName: string;
  /** The client's name for it. */
  shownName: string;
  hasApp: boolean;
  listed: ListedTool;
  /** Of the definition, before any part of it was left out. */
  digest: string;
  /** Present if its output schema is listed. */
  checkOutput: OutputCheck | undefined;
}

/** What all clients of one gateway share. */
export interface ToolChecks {
  outputSchemas: OutputSchemas;
  soundTools: SoundTools;
}

interface Deps extends ToolChecks {
  listTools: ResolvedOptions['listTools'];
  caller: Caller;
  names: Names;
  log: ResolvedOptions['log'];
  onChange: (list: ListName) => void;
}

/** The tools that one client sees, under the names that it sees. */
export class ToolView {
  readonly #deps: Deps;
  readonly #shown: Snapshot<Map<string, ShownTool>>;
  /** The host's names of the tools that have not kept to their output schema. */
  readonly #untrue = new Set<string>();
  /** So that reading the list again costs little for each tool that has not changed. */
  #known = new WeakMap<SerializedTool, ShownTool>();

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#shown = new Snapshot(
      () => this.#read(),
      (shown) => ({ tools: [...shown.values()].map(({ digest }) => digest) }),
      deps.onChange,
    );
  }

  /** The SDK passes the entries on unread. */
  async list(): Promise<McpTool[]> {
    return [...(await this.#shown.read()).values()].map(({ listed }) => listed as unknown as McpTool);
  }

  /** Reads the list again, and reports it if it has changed. A client that has not read it here may hold an older one. */
  refresh(): void {
    if (!this.#shown.wasRead) return this.#deps.onChange('tools');
    this.list().catch((error: unknown) => this.#deps.log.warn({ err: error }, 'The tools could not be listed.'));
  }

  /** The tool that a client means by this name, if it is listed. */
  async find(name: string): Promise<ShownTool | undefined> {
    const known = this.#shown.current?.get(name);
    if (known) return known;
    const shown = await this.#shown.read();
    // An MCP App calls its server's tools by their own names.
    const ofApps = [...shown.values()].filter(({ localName, hasApp }) => localName === name && hasApp);
    return shown.get(name) ?? (ofApps.length === 1 ? ofApps[0] : undefined);
  }

  /** Stops listing the output schema of a tool that gives no structured result. */
  withdrawOutputSchema({ name }: ShownTool): void {
    this.#untrue.add(name);
    this.#known = new WeakMap();
    this.refresh();
  }

  async #read(): Promise<Map<string, ShownTool>> {
    const { listTools, caller, soundTools, log } = this.#deps;
    const shown = new Map<string, ShownTool>();
    for (const tool of await listTools(caller)) {
      const one = this.#known.get(tool) ?? this.#show(tool);
      if (one) this.#known.set(tool, one);
      if (one && !shown.has(one.shownName)) shown.set(one.shownName, one);
      else log.warn({ tool: tool.name }, 'A tool is left out: its schema or its name would break the list.');
    }
    soundTools.save();
    return shown;
  }

  #show(tool: SerializedTool): ShownTool | undefined {
    const { names, outputSchemas, soundTools } = this.#deps;
    const { name, localName, readOnly, inputSchemaJson, _meta } = tool;
    const outputSchema = this.#untrue.has(name) ? undefined : listable(tool.outputSchema);
    const definition = describe(tool, names, outputSchema);
    let listed = new ListedTool(definition, inputSchemaJson);
    const digest = createHash('sha256').update(listed.pieces[0]).update(inputSchemaJson).digest('base64url');
    const kept = soundTools.has(digest) ? definition : this.#check(definition, inputSchemaJson);
    if (!kept) return undefined;
    if (kept === definition) soundTools.add(digest);
    else listed = new ListedTool({ annotations: { readOnlyHint: readOnly }, ...kept }, inputSchemaJson);
    const checkOutput: OutputCheck | undefined =
      kept.outputSchema && outputSchema ? (data) => outputSchemas.checkFor(outputSchema)?.(data) === true : undefined;
    return { name, localName, shownName: definition.name, hasApp: Boolean(_meta?.ui), listed, digest, checkOutput };
  }

  /** The definition without the parts that a client would refuse, if that leaves one that it takes. */
  #check(definition: JsonObject, inputSchemaJson: string): JsonObject | undefined {
    const { outputSchema, ...withoutOutput } = definition;
    const isWhole = !outputSchema || this.#deps.outputSchemas.checkFor(outputSchema as JsonObject) !== undefined;
    const inputSchema = parseJson(inputSchemaJson);
    return acceptable(isWhole ? definition : withoutOutput, (entry) =>
      isSpecType.Tool(escapeNumbers({ inputSchema, ...entry })),
    );
  }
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

function describe(tool: SerializedTool, names: Names, outputSchema?: JsonObject): JsonObject & { name: string } {
  const { instance, label, description, readOnly, annotations, icons, _meta } = tool;
  return {
    name: names.tool(tool),
    ...(label && { title: label }),
    description,
    ...(outputSchema && { outputSchema }),
    annotations: { ...annotations, readOnlyHint: readOnly },
    ...(icons && { icons }),
    ...(_meta && { _meta: names.meta(instance, _meta) }),
  };
}
