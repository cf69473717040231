import { type Caller, quote, type Tool, type Tools, truncate } from '@plugyard/core';
import { findCycles } from '../graph.js';
import { INPUTS } from '../references.js';
import { suggest } from '../suggest.js';
import type { Workflow, WorkflowNode } from '../workflow.js';
import { checkInput } from './check-input.js';
import { checkReferences, type Shapes, shapeOfInputs, shapeOfNode } from './check-references.js';
import { type NodeOutline, readOutline } from './outline.js';
import { Problems } from './problems.js';
import { memberSchema, wantedTypes } from './schema.js';

export interface CheckOptions {
  /** Names the workflow in issues. It is not read. */
  file: string;
  tools: Pick<Tools, 'list'>;
  /** Whose tools the nodes may use. Give the one that will run it. */
  caller?: Caller;
}

/** Checks a YAML or JSON workflow without calling a tool. Throws `WORKFLOW_INVALID` with every problem in `issues`. */
export async function checkWorkflow(
  source: string | Uint8Array,
  { file, tools, caller }: CheckOptions,
): Promise<Workflow> {
  const { readYaml } = await import('./read-yaml.js');
  const problems = new Problems(file);
  const { name, inputs, nodes: outlines } = readOutline(readYaml(source, problems), problems);

  const toolsByName = indexTools(await tools.list(caller));
  const bound = outlines.map((outline) => ({ ...outline, found: findTool(outline, toolsByName, problems) }));
  const shapes: Shapes = new Map(bound.map(({ id, found }) => [id, shapeOfNode(found)]));
  shapes.set(INPUTS, shapeOfInputs(inputs));
  const nodes = bound.map((outline) => checkNode(outline, outline.found, shapes, problems));

  checkCycles(nodes, problems);
  problems.throwIfAny();
  return { file, ...(name && { name }), inputs, nodes };
}

/** By the name that models see, by the id as its manifest spells it, and by Mosael's node type. The first wins. */
function indexTools(tools: Tool[]): Map<string, Tool> {
  return new Map([
    ...tools.map((tool) => [`plugin.${tool.instance}.${tool.localName}`, tool] as const),
    ...tools.map((tool) => [`${tool.instance}__${tool.localName}`, tool] as const),
    ...tools.map((tool) => [tool.name, tool] as const),
  ]);
}

function findTool({ tool }: NodeOutline, toolsByName: Map<string, Tool>, problems: Problems): Tool | undefined {
  if (!tool) return undefined;
  const name = tool.text.trim();
  const found = toolsByName.get(name);
  if (found) return found;
  const names = [...toolsByName.keys()].filter((known) => known.includes('__') !== name.startsWith('plugin.'));
  const unprefixed = names.find((known) => toolsByName.get(known)?.localName === name);
  const hint = names.length > 0 ? suggest(unprefixed ?? name, names) : 'Install and enable the plugin that has it.';
  problems.add(tool.place, `There is no tool ${quote(name)}.`, hint);
  return undefined;
}

function checkNode(outline: NodeOutline, tool: Tool | undefined, shapes: Shapes, problems: Problems): WorkflowNode {
  const { id, place } = outline;
  const needs = new Set<string>();
  for (const need of outline.needs) {
    if (need.text !== INPUTS && shapes.has(need.text)) needs.add(need.text);
    else {
      const others = [...shapes.keys()].filter((name) => name !== INPUTS && name !== id);
      problems.add(need.place, `There is no node ${quote(need.text)}.`, suggest(need.text, others));
    }
  }
  const schema = tool?.inputSchema ?? {};
  const input = checkInput(outline.input, {
    root: schema,
    problems,
    onText: (text, at) => checkReferences(text, at, shapes, problems).forEach((needed) => needs.add(needed)),
  });
  return {
    id,
    line: place.line,
    tool: tool?.name ?? '',
    label: tool?.node?.label ?? tool?.label ?? tool?.localName ?? '',
    readOnly: tool?.readOnly ?? false,
    input,
    inputTypes: Object.fromEntries(
      Object.keys(input).map((key) => [key, wantedTypes(memberSchema(schema, key) ?? {})]),
    ),
    ...(tool?.node?.outputs && { outputs: tool.node.outputs }),
    needs: [...needs],
  };
}

function checkCycles(nodes: WorkflowNode[], problems: Problems): void {
  for (const [first, ...rest] of findCycles(nodes)) {
    if (!first) continue;
    const path = truncate([first, ...rest].map(({ id }) => id).join(' → '), 500);
    const hint = 'Remove a reference or a "needs" on that path.';
    const place = { line: first.line, field: `nodes.${first.id}` };
    problems.add(place, `This node waits for itself: ${path} → ${first.id}.`, hint);
  }
}
