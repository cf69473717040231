import { hash } from 'node:crypto';
import { isSpecType, type Tool as McpTool } from '@modelcontextprotocol/server';
import { type Caller, escapeNumbers, type JsonObject, stringifyJson, type Tool, type Tools } from '@plugyard/core';
import { acceptable } from '../acceptable.js';
import type { Names } from '../names.js';
import type { ResolvedOptions } from '../options.js';
import { type ListName, Snapshot } from '../snapshot.js';
import type { OutputCheck, OutputSchemas } from './output-schemas.js';
import type { SoundTools } from './sound-tools.js';

export interface ShownTool {
  /** The host's name for it. */
  name: string;
  localName: string;
  listed: McpTool;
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
  tools: Pick<Tools, 'list'>;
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

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#shown = new Snapshot(
      () => this.#read(),
      (shown) => ({ tools: [...shown.values()].map(({ digest }) => digest) }),
      deps.onChange,
    );
  }

  /** Long numbers are escaped for the SDK, so the code that serializes the list must call `restoreNumbersInText`. */
  async list(): Promise<McpTool[]> {
    return [...(await this.#shown.read()).values()].map(({ listed }) => listed);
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
    const ofApps = [...shown.values()].filter(({ localName, listed }) => localName === name && listed._meta?.ui);
    return shown.get(name) ?? (ofApps.length === 1 ? ofApps[0] : undefined);
  }

  /** Stops listing the output schema of a tool that gives no structured result. */
  withdrawOutputSchema({ name }: ShownTool): void {
    this.#untrue.add(name);
    this.refresh();
  }

  async #read(): Promise<Map<string, ShownTool>> {
    const { tools, caller, soundTools, log } = this.#deps;
    const shown = new Map<string, ShownTool>();
    for (const tool of await tools.list(caller)) {
      const one = this.#show(tool);
      if (one && !shown.has(one.listed.name)) shown.set(one.listed.name, one);
      else log.warn({ tool: tool.name }, 'A tool is left out: its schema or its name would break the list.');
    }
    soundTools.save();
    return shown;
  }

  #show(tool: Tool): ShownTool | undefined {
    const { names, outputSchemas, soundTools } = this.#deps;
    const { name, localName, readOnly } = tool;
    const outputSchema = this.#untrue.has(name) ? undefined : listable(tool.outputSchema);
    const definition = describe(tool, names, outputSchema);
    const digest = hash('sha256', stringifyJson([definition, readOnly]), 'base64url');
    const listed = soundTools.has(digest) ? (escapeNumbers(definition) as McpTool) : this.#check(definition, digest);
    if (!listed) return undefined;
    listed.annotations = { ...listed.annotations, readOnlyHint: readOnly };
    const checkOutput: OutputCheck | undefined =
      listed.outputSchema && outputSchema && ((data) => outputSchemas.checkFor(outputSchema)?.(data) === true);
    return { name, localName, listed, digest, checkOutput };
  }

  /** The definition without the parts that a client would refuse, if that leaves one that it takes. */
  #check(definition: JsonObject, digest: string): McpTool | undefined {
    const { outputSchemas, soundTools } = this.#deps;
    const { outputSchema, ...withoutOutput } = definition;
    const isWhole = !outputSchema || outputSchemas.checkFor(outputSchema as JsonObject) !== undefined;
    const entry = escapeNumbers(isWhole ? definition : withoutOutput);
    const listed = acceptable(entry, isSpecType.Tool);
    if (isWhole && listed === entry) soundTools.add(digest);
    return listed as McpTool | undefined;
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

function describe(tool: Tool, names: Names, outputSchema: JsonObject | undefined): JsonObject {
  const { instance, label, description, inputSchema, annotations, icons, _meta } = tool;
  return {
    name: names.tool(tool),
    ...(label && { title: label }),
    description,
    inputSchema,
    ...(outputSchema && { outputSchema }),
    ...(annotations && { annotations }),
    ...(icons && { icons }),
    ...(_meta && { _meta: names.meta(instance, _meta) }),
  };
}
