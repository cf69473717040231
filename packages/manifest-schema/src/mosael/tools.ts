import { type Effects, type JsonObject, type Plugin, quote, type ToolDeclaration } from '@plugyard/core';
import { type Draft, entriesOf, type Report } from '../report.js';
import type { Path } from '../source-text.js';
import { suggest } from '../wording.js';
import type { SectionContext } from './fields.js';
import { translateSchema } from './input-schema.js';
import { readKeyword } from './keyword.js';
import type { DeclaredTool, MosaelManifest, MosaelTools, ToolOverride } from './manifest.js';

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_TIMEOUT_SECONDS = 1800;

/** A tool that serves one of these speaks a protocol with the Mosael app, and is of no use to a caller. */
const APP_ONLY_CAPABILITIES = new Set([
  'generation',
  'tools',
  'model_library',
  'workflow_library',
  'reference_library',
]);

/** A tool as the manifest gives it. An MCP server's has only its override. */
interface Entry {
  name: string;
  path: Path;
  tool: Draft<DeclaredTool>;
  override: Draft<ToolOverride>;
}

export function readTools(
  manifest: Draft<MosaelManifest>,
  context: SectionContext,
): Pick<Plugin, 'tools' | 'toolPolicy'> {
  const { isScript, report } = context;
  const { tools = { expose: 'all' } } = manifest;
  const effects = tools.default_effects ?? 'external';
  const expose = readKeyword(tools.expose, ['selected', 'all'], ['tools', 'expose'], report);
  const entries = isScript ? declaredEntries(tools, report) : overrideEntries(tools, report);
  const deference = ({ effects: own, read_only }: Entry['override'] = {}): Pick<ToolDeclaration, 'defersToServer'> =>
    !isScript && (own ?? read_only ?? tools.default_effects) === undefined ? { defersToServer: true } : {};
  return {
    tools: entries.map((entry) => ({ ...toTool(entry, effects, context), ...deference(entry.override) })),
    toolPolicy: {
      undeclared: isScript ? undefined : { effects, ...deference(), timeoutMs: DEFAULT_TIMEOUT_SECONDS * 1000 },
      switchedOn: expose === 'all' ? 'all' : (tools.recommended ?? []),
    },
  };
}

function declaredEntries({ declare, overrides, recommended }: Draft<MosaelTools>, report: Report): Entry[] {
  const overrideOf = new Map(entriesOf(overrides));
  const entries = new Map<string, Entry>();
  declare?.forEach((tool, index) => {
    const path = ['tools', 'declare', index];
    const { name } = tool;
    if (!name?.trim()) {
      report.warn([...path, 'name'], 'This tool has no name, and is ignored.', 'Add "name".');
      return;
    }
    if (entries.has(name)) {
      report.error([...path, 'name'], `${quote(name)} is used twice.`, 'Give each tool a name of its own.');
    } else if (!/^[A-Za-z][\w-]{0,63}$/.test(name)) {
      const hint = 'Use up to 64 letters, digits, hyphens and underscores, starting with a letter.';
      report.lint([...path, 'name'], `Newer versions of Mosael refuse the name ${quote(name)}.`, hint);
    }
    entries.set(name, { name, path, tool, override: overrideOf.get(name) ?? {} });
  });

  const names = [...entries.keys()];
  const lintName = (name: string, path: Path): void => {
    if (entries.has(name)) return;
    const hint = suggest(name, names, 'Declare it under tools.declare, or remove this.');
    report.lint(path, `There is no tool ${quote(name)}.`, hint);
  };
  for (const name of overrideOf.keys()) lintName(name, ['tools', 'overrides', name]);
  recommended?.forEach((name, index) => lintName(name, ['tools', 'recommended', index]));
  return [...entries.values()];
}

function overrideEntries({ declare, overrides }: Draft<MosaelTools>, report: Report): Entry[] {
  if (declare?.length) {
    const hint = 'Remove it, and use tools.overrides to change single tools.';
    report.warn(['tools', 'declare'], 'An MCP server lists its own tools, so this is ignored.', hint);
  }
  return entriesOf(overrides).map(([name, override]) => ({
    name,
    path: ['tools', 'overrides', name],
    tool: {},
    override,
  }));
}

function toTool(
  entry: Entry,
  defaultEffects: Effects,
  { isScript, translate, report }: SectionContext,
): ToolDeclaration {
  const { name, path, tool, override } = entry;
  const readOnly = Boolean(tool.read_only || override.read_only);
  const effects = override.effects ?? tool.effects ?? (readOnly ? 'none' : defaultEffects);
  if (readOnly && effects !== 'none') {
    const holder = override.effects ? ['tools', 'overrides', name] : path;
    const hint = 'Remove either "effects" or "read_only".';
    report.error([...holder, 'effects'], `A read-only tool cannot have the effects ${quote(effects)}.`, hint);
  }
  const node = override.node ?? tool.node;
  const outputs = node?.outputs ?? [];
  const inputSchema = { type: 'object', properties: {}, ...(tool.input_schema as JsonObject | undefined) };
  if (inputSchema.type !== 'object') {
    report.lint([...path, 'input_schema', 'type'], "A tool's input is an object.", 'Write "type": "object".');
  }
  return {
    name,
    label: [override.label, tool.title, tool.label, node?.label].map((text) => translate(text)).find(Boolean),
    description: translate(override.description) ?? translate(tool.description) ?? '',
    inputSchema: isScript ? translateSchema(inputSchema, translate) : undefined,
    readOnly,
    effects,
    timeoutMs: Math.ceil(readTimeoutSeconds(entry, report) * 1000),
    stream: tool.stream ?? false,
    internal: Boolean(override.internal || tool.provides?.some((capability) => APP_ONLY_CAPABILITIES.has(capability))),
    // The default, ["output"], means the whole result even when it is written out.
    node: node && {
      label: translate(node.label),
      outputs: ['', 'output'].includes(outputs.join()) ? undefined : outputs,
    },
  };
}

function readTimeoutSeconds({ tool, path }: Entry, report: Report): number {
  const seconds = tool.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS;
  if (typeof seconds === 'number' && seconds > 0) return Math.min(seconds, MAX_TIMEOUT_SECONDS);
  const message = `This is not a positive number, so a call gets ${DEFAULT_TIMEOUT_SECONDS} seconds.`;
  report.warn([...path, 'timeout_seconds'], message, `Write a number up to ${MAX_TIMEOUT_SECONDS}, without quotes.`);
  return DEFAULT_TIMEOUT_SECONDS;
}
