import {
  choicesOf,
  dialectOf,
  isJsonObject,
  type Json,
  type JsonObject,
  requiredFields,
  resolveRef,
  stringifyJson,
} from '@plugyard/core';
import { filterKeywords, withoutIgnoredKeywords } from './subschemas.js';

/** References can form a cycle, or multiply. Branches past this many are taken to allow anything. */
const MAX_BRANCHES = 1000;
/** These mean the same whatever stands beside them. */
const SELF_CONTAINED = new Set(['type', 'const', 'enum', 'title', 'description', 'default']);

/** What holds for every object that a schema allows. */
export interface Fields {
  properties: Map<string, JsonObject>;
  required: string[];
  /** Such an object has no field outside `properties`. */
  isClosed: boolean;
}

/** The fields of a schema, with those of its `$ref`, `allOf`, `anyOf` and `oneOf` merged in. */
export function mergeBranches(root: JsonObject): Fields {
  const dialect = dialectOf(root);
  let branchCount = 0;

  function fieldsOf(given: Json | undefined, outer: JsonObject[]): Fields {
    if (!isJsonObject(given) || ++branchCount > MAX_BRANCHES) return ownFields({}, []);
    const schema = withoutIgnoredKeywords(given, dialect);
    const inside = (branches: Json | undefined): Fields[] =>
      Array.isArray(branches) ? branches.map((branch) => fieldsOf(branch, [...outer, schema])) : [];
    // The merge may lose a branch's default, so a field that has one is not required.
    const required = given === root ? schema.required : requiredFields(schema, root, outer);
    return allOf([
      ownFields(schema, Array.isArray(required) ? required : []),
      ...inside([resolveRef(schema.$ref, root) ?? []].flat()),
      ...inside(schema.allOf),
      anyOf(inside(schema.anyOf)),
      anyOf(inside(schema.oneOf)),
    ]);
  }
  return fieldsOf(root, []);
}

/** Clients refuse a whole tool list over a property whose schema is not an object, or a required entry that is no name. */
function ownFields({ properties, additionalProperties, patternProperties }: JsonObject, required: Json[]): Fields {
  const allowed = Object.entries(isJsonObject(properties) ? properties : {}).filter(([, schema]) => schema !== false);
  return {
    properties: new Map(allowed.map(([name, schema]) => [name, isJsonObject(schema) ? schema : {}])),
    required: required.filter((name) => typeof name === 'string'),
    isClosed: additionalProperties === false && patternProperties === undefined,
  };
}

function allOf(parts: Fields[]): Fields {
  return {
    properties: combine(parts, (name) =>
      distinct(parts.flatMap<JsonObject>(({ properties }) => properties.get(name) ?? [])).reduce(both),
    ),
    required: [...new Set(parts.flatMap(({ required }) => required))],
    isClosed: parts.some(({ isClosed }) => isClosed),
  };
}

/** A branch that is open, and does not declare a field, allows any value for it. */
function anyOf(branches: Fields[]): Fields {
  const choicesFor = (name: string): JsonObject[] =>
    branches.flatMap<JsonObject>(({ properties, isClosed }) => properties.get(name) ?? (isClosed ? [] : {}));
  return {
    properties: combine(branches, (name) => either(distinct(choicesFor(name)))),
    required: branches[0]?.required.filter((name) => branches.every(({ required }) => required.includes(name))) ?? [],
    isClosed: branches.length > 0 && branches.every(({ isClosed }) => isClosed),
  };
}

function combine(parts: Fields[], schemaFor: (name: string) => JsonObject): Map<string, JsonObject> {
  const names = new Set(parts.flatMap(({ properties }) => [...properties.keys()]));
  return new Map(Array.from(names, (name) => [name, schemaFor(name)]));
}

function both(first: JsonObject, second: JsonObject): JsonObject {
  const canShare = [first, second].some((schema) => Object.keys(schema).every((key) => SELF_CONTAINED.has(key)));
  return canShare ? { ...second, ...first } : { allOf: [first, second] };
}

/** Choices that differ only in their values become one `enum`. The choice that allows anything comes last. */
function either(choices: JsonObject[]): JsonObject {
  if (choices.length === 1 && choices[0]) return choices[0];
  const values = choices.map(choicesOf);
  const rests = distinct(choices.map((choice) => filterKeywords(choice, (key) => key !== 'const' && key !== 'enum')));
  if (rests.length === 1 && values.every(({ length }) => length > 0))
    return { ...rests[0], enum: distinct(values.flat()) };
  const isOpen = (choice: JsonObject): number => Number(Object.keys(choice).length === 0);
  return { anyOf: choices.toSorted((a, b) => isOpen(a) - isOpen(b)) };
}

function distinct<Value extends Json>(values: Value[]): Value[] {
  return values.length < 2 ? values : [...new Map(values.map((value) => [stringifyJson(value), value])).values()];
}
