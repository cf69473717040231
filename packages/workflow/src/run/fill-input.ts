import {
  asText,
  copyJson,
  isJsonObject,
  type Json,
  type JsonObject,
  memberOf,
  PlugyardError,
  quote,
  tryOr,
} from '@plugyard/core';
import { convert, describeTypes, isLeftOut, typeOf } from '../json-types.js';
import { INPUTS, REFERENCE, wholeReference } from '../references.js';
import { suggest } from '../suggest.js';
import type { WorkflowNode } from '../workflow.js';
import type { Run } from './types.js';

/** What references read: the inputs, and the outputs of each node that has succeeded. */
export function valuesOf({ nodes, inputs }: Run): Map<string, JsonObject> {
  const outputs = nodes.flatMap((state) => (state.status === 'succeeded' ? [[state.id, state.outputs] as const] : []));
  return new Map([...outputs, [INPUTS, inputs]]);
}

/** The input that a node was sent. Undefined if it has not been reached, or if its input names what is not there. */
export function sentInput(run: Run, node: WorkflowNode): JsonObject | undefined {
  if (!run.nodes.some(({ id }) => id === node.id)) return undefined;
  return tryOr(undefined, () => fillInput(node, valuesOf(run), run.workflow.file));
}

/** The node's input with its references replaced. Throws `WORKFLOW_INVALID` for one that names nothing. */
export function fillInput(node: WorkflowNode, values: ReadonlyMap<string, JsonObject>, file: string): JsonObject {
  const lookUp = (path: string): Json => {
    const [name = '', ...keys] = path.split('.');
    let value: Json = values.get(name) ?? {};
    for (const [index, key] of keys.entries()) {
      const member = memberOf(value, key);
      if (member === undefined) {
        const message = `In {{${path}}}, ${[name, ...keys.slice(0, index)].join('.')} has no ${quote(key)}.`;
        const hint = describeContent(value, key);
        const issue = { file, line: node.line, field: `nodes.${node.id}.input`, message, cure: hint };
        throw new PlugyardError('WORKFLOW_INVALID', `The input of ${node.id} names a value that is not there.`, {
          issues: [issue],
        });
      }
      value = member;
    }
    return value;
  };

  return Object.fromEntries(
    Object.entries(node.input).flatMap(([key, template]) => {
      const types = node.inputTypes[key] ?? [];
      const value = copyJson(template, (leaf) => (typeof leaf === 'string' ? expand(leaf, lookUp) : leaf));
      return isLeftOut(value, types) ? [] : [[key, convert(value, types)]];
    }),
  );
}

/** One pass: a substituted value is not expanded again. */
function expand(template: string, lookUp: (path: string) => Json): Json {
  const path = wholeReference(template);
  return path ? lookUp(path) : template.replace(REFERENCE, (_, inner: string) => asText(lookUp(inner)));
}

function describeContent(value: Json, key: string): string {
  if (Array.isArray(value)) return `It is a list of ${value.length}, counted from 0.`;
  return isJsonObject(value) ? suggest(key, Object.keys(value)) : `It is ${describeTypes([typeOf(value)])}.`;
}
