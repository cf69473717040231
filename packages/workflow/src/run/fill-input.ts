import {
  isJsonObject,
  type Json,
  type JsonObject,
  memberOf,
  PlugyardError,
  quote,
  stringifyJson,
} from '@plugyard/core';
import { convert, describeTypes, isLeftOut, typeOf } from '../json-types.js';
import { REFERENCE, wholeReference } from '../references.js';
import { suggest } from '../suggest.js';
import type { WorkflowNode } from '../workflow.js';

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
      const value = expand(template, lookUp);
      return isLeftOut(value, types) ? [] : [[key, convert(value, types)]];
    }),
  );
}

/** One pass: a substituted value is not expanded again. */
function expand(template: Json, lookUp: (path: string) => Json): Json {
  if (Array.isArray(template)) return template.map((item) => expand(item, lookUp));
  if (isJsonObject(template)) {
    return Object.fromEntries(Object.entries(template).map(([key, member]) => [key, expand(member, lookUp)]));
  }
  if (typeof template !== 'string') return template;
  const path = wholeReference(template);
  return path ? lookUp(path) : template.replace(REFERENCE, (_, inner: string) => toText(lookUp(inner)));
}

function toText(value: Json): string {
  if (value === null) return '';
  return typeof value === 'string' ? value : stringifyJson(value);
}

function describeContent(value: Json, key: string): string {
  if (Array.isArray(value)) return `It is a list of ${value.length}, counted from 0.`;
  return isJsonObject(value) ? suggest(key, Object.keys(value)) : `It is ${describeTypes([typeOf(value)])}.`;
}
