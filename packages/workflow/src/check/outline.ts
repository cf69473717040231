import { type JsonObject, quote } from '@plugyard/core';
import { INPUTS, isName } from '../references.js';
import { suggest } from '../suggest.js';
import type { Place, Problems } from './problems.js';
import { isBlank, type Scalar, type Tree, toJson } from './tree.js';

/** The file in its right shape, before its names are looked up. */
export interface Outline {
  name: string | undefined;
  inputs: JsonObject;
  nodes: NodeOutline[];
}

export interface NodeOutline {
  id: string;
  place: Place;
  tool: Scalar | undefined;
  input: { place: Place; members: Map<string, Tree> };
  needs: Scalar[];
}

export function readOutline(root: Tree, problems: Problems): Outline {
  const top = membersOf(root, 'Start the file with "nodes:", and a comment with #.', problems);
  checkKeys(top, ['name', 'description', 'inputs', 'nodes'], problems);
  const inputs = membersOf(top.get('inputs'), 'Write each as "key: default".', problems);
  const nodesTree = top.get('nodes');
  const hint = 'Under "nodes", give each node its id as a key, and below that its "tool" and "input".';
  const nodes = membersOf(nodesTree, hint, problems);
  if (nodes.size === 0 && isMapOrBlank(root) && isMapOrBlank(nodesTree)) {
    problems.add((nodesTree ?? root).place, 'The workflow has no nodes.', hint);
  }

  for (const [name, { place }] of [...inputs, ...nodes]) {
    if (!isName(name))
      problems.add(place, `${quote(name)} cannot be used in a reference.`, 'Use letters, digits, _ and -.');
  }
  return {
    name: scalarOf(top.get('name'), problems)?.text,
    inputs: Object.fromEntries(Array.from(inputs, ([key, value]) => [key, toJson(value)])),
    nodes: Array.from(nodes, ([id, node]) => readNode(id, node, problems)),
  };
}

function readNode(id: string, node: Tree, problems: Problems): NodeOutline {
  const { place } = node;
  if (id === INPUTS)
    problems.add(place, `{{${INPUTS}.key}} reads the workflow's inputs.`, 'Give this node another id.');
  const members = membersOf(node, 'Below the id, write "tool: ID__name".', problems);
  checkKeys(members, ['tool', 'input', 'needs'], problems);
  const [tool, input, needs] = [members.get('tool'), members.get('input'), members.get('needs')];
  if (isMapOrBlank(node) && (!tool || isBlank(tool)))
    problems.add(place, 'This node has no tool.', 'Add "tool: ID__name".');
  return {
    id,
    place,
    tool: scalarOf(tool, problems),
    input: { place: input?.place ?? place, members: membersOf(input, 'Write each as "key: value".', problems) },
    needs: (needs && 'items' in needs ? needs.items : [needs]).flatMap((need) => scalarOf(need, problems) ?? []),
  };
}

function isMapOrBlank(tree: Tree | undefined): boolean {
  return !tree || isBlank(tree) || 'members' in tree;
}

function membersOf(tree: Tree | undefined, hint: string, problems: Problems): Map<string, Tree> {
  if (!tree || isBlank(tree)) return new Map();
  if ('members' in tree) return tree.members;
  problems.add(tree.place, `This must be a map, not ${'items' in tree ? 'a list' : 'a single value'}.`, hint);
  return new Map();
}

function scalarOf(tree: Tree | undefined, problems: Problems): Scalar | undefined {
  if (!tree || isBlank(tree)) return undefined;
  if ('value' in tree) return tree;
  problems.add(tree.place, 'This must be text.', 'Write one name.');
  return undefined;
}

function checkKeys(members: Map<string, Tree>, known: string[], problems: Problems): void {
  for (const [key, { place }] of members) {
    if (known.includes(key)) continue;
    // An invisible character would make the suggestion look like the very key that was refused.
    const hint = /[^\S ]/.test(key) ? 'Replace its no-break spaces with ordinary ones.' : suggest(key, known);
    problems.add(place, `${quote(key)} is not a key here.`, hint);
  }
}
