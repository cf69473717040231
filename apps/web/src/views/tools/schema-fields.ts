import {
  choicesOf,
  expandSchemas,
  isJsonObject,
  type Json,
  type JsonObject,
  messageOf,
  parseJson,
  PlugyardError,
  readTypedNumber,
  requiredFields,
} from '@plugyard/core';

/** One property of a tool's input, as a form sees it. What no simpler control fits is typed as JSON. */
export interface SchemaField {
  name: string;
  title: string;
  help: string | undefined;
  isRequired: boolean;
  kind: 'text' | 'number' | 'choice' | 'asset' | 'json';
  /** It takes several values of that kind. */
  isList: boolean;
  choices: Json[];
  /** Shown and never sent, so that the tool's own default holds. */
  fallback: Json | undefined;
}

export function fieldsOf(root: JsonObject): SchemaField[] {
  const schemas = expandSchemas([root], root);
  const properties = new Map(
    schemas.flatMap(({ properties }) => (isJsonObject(properties) ? Object.entries(properties) : [])),
  );
  const required = requiredFields(root);
  return [...properties].map(([name, property]) => {
    const schema = expandSchemas([property], root);
    const find = (keyword: string): Json | undefined => schema.find((part) => keyword in part)?.[keyword];
    const [title, description] = [find('title'), find('description')];
    const item = controlFor(expandSchemas([find('items')], root));
    const isList = typeOf(schema) === 'array' && item.kind !== 'json';
    return {
      name,
      title: (typeof title === 'string' && title) || name,
      help: typeof description === 'string' ? description : undefined,
      isRequired: required.includes(name),
      isList,
      ...(isList ? item : controlFor(schema)),
      fallback: find('default'),
    };
  });
}

/** A field that is left empty is left out. The tool's schema is checked by the host, which names what does not fit. */
export function inputOf(fields: SchemaField[], form: FormData): JsonObject {
  return Object.fromEntries(
    fields.flatMap((field, index): [string, Json][] => {
      const typed = form.getAll(`field-${index}`).filter((text) => typeof text === 'string');
      const separator = field.kind === 'number' ? /[\s,]+/ : /\r?\n/;
      const texts = (field.isList ? typed.flatMap((text) => text.split(separator)) : typed).filter(Boolean);
      const values = texts.map((text) => valueOf(field, text));
      return values[0] === undefined ? [] : [[field.name, field.isList ? values : values[0]]];
    }),
  );
}

export function parseField(text: string, what: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    throw new PlugyardError('INPUT_INVALID', `${what} is not valid JSON.`, { hint: messageOf(error) });
  }
}

function valueOf({ kind, title, choices }: SchemaField, text: string): Json {
  if (kind === 'json') return parseField(text, title);
  if (kind === 'choice') return choices[Number(text)] ?? null;
  return kind === 'number' ? (readTypedNumber(text.trim()) ?? text) : text;
}

function controlFor(schema: JsonObject[]): Pick<SchemaField, 'kind' | 'choices'> {
  const type = typeOf(schema);
  const listed = schema.flatMap(choicesOf);
  const choices = listed.length === 0 && type === 'boolean' ? [true, false] : listed;
  if (schema.some(({ format }) => format === 'asset') && type !== 'array') return { kind: 'asset', choices: [] };
  if (choices.length > 0) return { kind: 'choice', choices };
  return { kind: type === 'string' ? 'text' : type === 'number' || type === 'integer' ? 'number' : 'json', choices };
}

/** Undefined unless there is just one, apart from null. */
function typeOf(schema: JsonObject[]): Json | undefined {
  const types = new Set(schema.flatMap(({ type }) => type ?? []).filter((type) => type !== 'null'));
  return types.size === 1 ? [...types][0] : undefined;
}
