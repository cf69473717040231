import { type JsonObject, mapMembers, nearest, quote, type Tool } from '@plugyard/core';
import { describeTypes } from '../json-types.js';
import { INPUTS, REFERENCE, REFERENCE_START } from '../references.js';
import { suggest } from '../suggest.js';
import type { Place, Problems } from './problems.js';
import { itemSchema, listedKeys, memberSchema, typesOf } from './schema.js';

/** For each name that a reference may start with, a schema of what lies under it. */
export type Shapes = Map<string, JsonObject>;

/** Every node has the ids of the assets that its call made. */
const ASSETS: [string, JsonObject] = ['assets', { type: 'array', items: { type: 'string' } }];

type BadReference = [cause: string, hint: string];

export function shapeOfInputs(inputs: JsonObject): JsonObject {
  return closedShape(mapMembers(inputs, () => ({})));
}

/** An unknown tool has been reported already, so its node admits any key. */
export function shapeOfNode(tool: Tool | undefined): JsonObject {
  if (!tool) return {};
  const result = tool.outputSchema ?? {};
  const outputs = tool.node?.outputs;
  const own = outputs
    ? outputs.map((key) => [key, memberSchema(result, key) ?? {}] as const)
    : [['output', result] as const];
  return closedShape(Object.fromEntries([...own, ...(outputs?.includes('assets') ? [] : [ASSETS])]));
}

function closedShape(properties: JsonObject): JsonObject {
  return { properties, additionalProperties: false };
}

/** Reports the references in `text` that name nothing, and returns the nodes that it refers to. */
export function checkReferences(text: string, place: Place, shapes: Shapes, problems: Problems): string[] {
  for (const [start, name = ''] of text.replace(REFERENCE, '').matchAll(REFERENCE_START)) {
    if (!shapes.has(name)) continue;
    const hint = `Write {{${name}.key}}, and an item of a list as {{${name}.key.0}}. There are no expressions.`;
    problems.add(place, `${quote(`${start}…`)} is not a whole reference.`, hint);
  }

  const nodeIds: string[] = [];
  for (const [reference, path = ''] of text.matchAll(REFERENCE)) {
    const [name = '', ...keys] = path.split('.');
    const shape = shapes.get(name);
    const bad: BadReference | undefined = shape
      ? findBadKey(shape, name, keys)
      : [`there is no node ${quote(name)}`, suggest(name, [...shapes.keys()])];
    if (bad) problems.add(place, `In ${reference}, ${bad[0]}.`, bad[1]);
    if (shape && name !== INPUTS) nodeIds.push(name);
  }
  return nodeIds;
}

function findBadKey(shape: JsonObject, name: string, keys: string[]): BadReference | undefined {
  let schema = shape;
  let reached = name;
  for (const key of keys) {
    const types = typesOf(schema);
    const isItem = types.includes('array') && /^\d+$/.test(key);
    if (!isItem && types.length > 0 && !types.includes('object')) {
      const hint = types.includes('array')
        ? `Pick an item first, as in ${reached}.0.`
        : `End the reference at ${reached}.`;
      return [`${reached} is ${describeTypes(types)}`, hint];
    }
    const next = isItem ? itemSchema(schema) : memberSchema(schema, key);
    if (!next) return [`${reached} has no ${quote(key)}`, hintForKey(reached, key, listedKeys(schema))];
    schema = next;
    reached += `.${key}`;
  }
  return undefined;
}

function hintForKey(reached: string, key: string, known: string[]): string {
  if (reached === INPUTS && known.length === 0) return 'Declare it under "inputs".';
  const meantInside = known.join() === 'output,assets' && !nearest(key, known);
  return meantInside ? `Its whole result is under "output": write {{${reached}.output.${key}}}.` : suggest(key, known);
}
