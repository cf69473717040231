import { choicesOf, expandSchemas, isJsonObject, type Json, type JsonObject, requiredFields } from '@plugyard/core';

/** A schema may hold itself, so objects that lie deeper than this are typed as JSON. */
const MOST_LEVELS = 6;

/** One property of a tool's input, as a form sees it. What no simpler control fits is typed as JSON. */
export interface SchemaField {
  name: string;
  title: string;
  help: string | undefined;
  isRequired: boolean;
  kind: 'text' | 'number' | 'choice' | 'asset' | 'object' | 'json';
  /** It takes several values of that kind. */
  isList: boolean;
  choices: Json[];
  /** An object's own fields. They are worked out on demand, since most are never opened. */
  members: () => SchemaField[];
  /** Shown and never sent, so that the tool's own default holds. */
  fallback: Json | undefined;
}

export function fieldsOf(root: JsonObject): SchemaField[] {
  return membersOf(expandSchemas([root], root), root, 1);
}

function membersOf(parts: JsonObject[], root: JsonObject, level: number): SchemaField[] {
  const required = requiredOf(parts, root);
  return [...propertiesOf(parts)].map(([name, property]) => {
    const schema = expandSchemas([property], root);
    const items = expandSchemas([find(schema, 'items')], root);
    const isList = typeOf(schema) === 'array' && kindOf(items, level) !== 'json';
    const one = isList ? items : schema;
    const [title, description] = [find(schema, 'title'), find(schema, 'description') ?? find(one, 'description')];
    return {
      name,
      title: (typeof title === 'string' && title) || name,
      help: typeof description === 'string' ? description : undefined,
      isRequired: required.includes(name),
      kind: kindOf(one, level),
      isList,
      choices: choicesIn(one),
      members: () => membersOf(one, root, level + 1),
      fallback: find(schema, 'default'),
    };
  });
}

/** Where several branches have fields, what one of them requires may not apply, so only the schema's own list counts. */
function requiredOf(parts: JsonObject[], root: JsonObject): string[] {
  const withFields = parts.filter(({ properties }) => isJsonObject(properties));
  const certain = withFields.length === 1 ? withFields : parts.slice(0, 1);
  return certain.flatMap((part) => requiredFields(part, root));
}

function kindOf(schema: JsonObject[], level: number): SchemaField['kind'] {
  const type = typeOf(schema);
  if (schema.some(({ format }) => format === 'asset') && type !== 'array') return 'asset';
  if (choicesIn(schema).length > 0) return 'choice';
  if (type === 'object' && level < MOST_LEVELS && propertiesOf(schema).size > 0) return 'object';
  return type === 'string' ? 'text' : type === 'number' || type === 'integer' ? 'number' : 'json';
}

/** A property that several branches have may take what any of them allows. */
function propertiesOf(parts: JsonObject[]): Map<string, Json> {
  const merged = new Map<string, Json>();
  for (const [name, property] of parts.flatMap(({ properties }) =>
    isJsonObject(properties) ? Object.entries(properties) : [],
  )) {
    const earlier = merged.get(name);
    merged.set(name, earlier === undefined ? property : { anyOf: [earlier, property] });
  }
  return merged;
}

function choicesIn(schema: JsonObject[]): Json[] {
  const listed = [...new Set(schema.flatMap(choicesOf))];
  return listed.length === 0 && typeOf(schema) === 'boolean' ? [true, false] : listed;
}

function find(schema: JsonObject[], keyword: string): Json | undefined {
  return schema.find((part) => keyword in part)?.[keyword];
}

/** Undefined unless there is just one, apart from null. */
function typeOf(schema: JsonObject[]): Json | undefined {
  const types = new Set(schema.flatMap(({ type }) => type ?? []).filter((type) => type !== 'null'));
  return types.size === 1 ? [...types][0] : undefined;
}
