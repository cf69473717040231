import {
  compareNumbers,
  isJsonNumber,
  type Json,
  type JsonObject,
  quote,
  requiredFields,
  withoutExactNumbers,
} from '@plugyard/core';
import { convert, describeTypes, hasType, isLeftOut } from '../json-types.js';
import { REFERENCE } from '../references.js';
import { suggest } from '../suggest.js';
import type { Place, Problems } from './problems.js';
import { itemSchema, listedKeys, memberSchema, typesOf, wantedTypes } from './schema.js';
import type { Scalar, Tree } from './tree.js';

export interface InputCheck {
  /** The tool's input schema. */
  root: JsonObject;
  problems: Problems;
  /** Called with every string in the input, to check its references. */
  onText: (text: string, place: Place) => void;
}

type MapTree = Extract<Tree, { members: unknown }>;

/** Checks a node's input against the tool's schema, as far as it is known before the run, and returns it as JSON. */
export function checkInput({ place, members }: MapTree, check: InputCheck): JsonObject {
  const schema = check.root;
  const given = [...members].filter(
    ([key, member]) => !('value' in member && isLeftOut(member.value, wantedTypes(memberSchema(schema, key) ?? {}))),
  );
  return checkMap({ place, members: new Map(given) }, schema, check);
}

function checkMap({ place, members }: MapTree, schema: JsonObject, check: InputCheck): JsonObject {
  const entries = new Map<string, Json>();
  for (const [key, member] of members) {
    const expected = memberSchema(schema, key);
    if (!expected) {
      check.problems.add(member.place, `The tool takes no ${quote(key)} here.`, suggest(key, listedKeys(schema)));
    }
    entries.set(key, checkValue(member, expected ?? {}, check));
  }
  for (const key of requiredFields(schema, check.root).filter((required) => !entries.has(required))) {
    check.problems.add(place, `The tool needs ${quote(key)}.`, 'Give it a value.');
  }
  return Object.fromEntries(entries);
}

function checkValue(tree: Tree, schema: JsonObject, check: InputCheck): Json {
  if ('value' in tree) return checkScalar(tree, schema, check);
  const value =
    'items' in tree
      ? tree.items.map((item) => checkValue(item, itemSchema(schema), check))
      : checkMap(tree, schema, check);
  checkType(value, typesOf(schema), tree.place, check.problems);
  return value;
}

function checkScalar({ value, text, place }: Scalar, schema: JsonObject, { problems, onText }: InputCheck): Json {
  const types = typesOf(schema);
  if (typeof value === 'string') {
    onText(value, place);
    if (value.search(REFERENCE) !== -1) return value;
  }
  const wanted = wantedTypes(schema);
  const fitted = value === null || hasType(value, wanted) ? value : convert(text, wanted);
  const choices = schema.enum;
  const isChoice = !Array.isArray(choices) || choices.some((choice) => isSame(choice, fitted));
  if (isChoice) checkType(fitted, types, place, problems);
  else {
    const names = choices.map((choice) => (typeof choice === 'string' ? choice : quote(choice)));
    problems.add(place, `${quote(fitted)} is not one of the tool's choices.`, suggest(text, names));
  }
  return fitted;
}

/** A long number also matches the string of its digits, which the host converts. */
function isSame(a: Json, b: Json): boolean {
  if (isJsonNumber(a) && isJsonNumber(b)) return compareNumbers(a, b) === 0;
  return withoutExactNumbers(a) === withoutExactNumbers(b);
}

function checkType(value: Json, types: string[], place: Place, problems: Problems): void {
  if (hasType(value, types)) return;
  const hint = types.includes('array') ? 'Put the items between [ and ].' : 'Change the value.';
  problems.add(place, `The tool takes ${describeTypes(types)} here.`, hint);
}
