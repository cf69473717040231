import { readFileSync } from 'node:fs';
import { code, table } from './markdown.mjs';

const HEAD = ['Field', 'Type', 'Meaning'];

export function manifestPage(file) {
  const path = `packages/manifest-schema/schemas/${file}`;
  const schema = JSON.parse(readFileSync(path, 'utf8'));
  const fields = Object.entries(schema.properties);
  const sections = fields.filter(([, field]) => field.properties);
  const others = Object.fromEntries(fields.map(([key, field]) => [key, { ...field, properties: undefined }]));
  return [
    `# ${schema.title}`,
    `${schema.description} This page is made from its [JSON Schema](../../${path}). \`[]\` stands for each item of a
list, and \`*\` for each key of a map. \`plugyard plugins validate\` also checks how the fields fit together.`,
    table(HEAD, rowsOf({ ...schema, properties: others }, '')),
    ...sections.flatMap(([key, field]) => [`## ${key}`, table(HEAD, rowsOf(field, key))]),
    '## Types',
    ...Object.entries(schema.definitions).flatMap(([name, type]) => [
      `### ${name}`,
      `Type: ${typeOf(type)}. ${plain(type.patternErrorMessage)}`.trim(),
      ...(type.properties ? [table(HEAD, rowsOf(type, ''))] : []),
    ]),
  ];
}

function rowsOf({ properties = {}, required = [], items, additionalProperties: values }, path) {
  return [
    ...Object.entries(properties).flatMap(([key, field]) => {
      const name = path ? `${path}.${key}` : key;
      return [[code(name), typeOf(field), meaningOf(field, required.includes(key))], ...rowsOf(field, name)];
    }),
    ...(items ? rowsOf(items, `${path}[]`) : []),
    ...(values ? rowsOf(values, `${path}.*`) : []),
  ];
}

function meaningOf(field, isRequired) {
  const fallback = 'default' in field && `Default: ${json(field.default)}.`;
  return [isRequired && '**Required.**', plain(field.description), plain(field.patternErrorMessage), fallback]
    .filter(Boolean)
    .join(' ');
}

function typeOf(schema) {
  const named = schema.$ref?.split('/').at(-1);
  if (named) return `[${named}](#${named.toLowerCase()})`;
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  if (choices) return choices.map(json).join(', ');
  return [schema.type ?? 'any']
    .flat()
    .map((type) => oneTypeOf(type, schema))
    .join(' or ');
}

function oneTypeOf(type, schema) {
  const { items, additionalProperties: values, propertyNames: keys } = schema;
  const inner = (part) => (Array.isArray(part.type) ? `(${typeOf(part)})` : typeOf(part));
  if (type === 'array')
    return `list${range(schema.minItems, schema.maxItems, ' items')} of ${items ? inner(items) : 'any'}`;
  if (type === 'object' && values) return `map of ${keys?.$ref ? typeOf(keys) : 'string'} to ${inner(values)}`;
  if (type === 'string') return type + range(schema.minLength, schema.maxLength, ' characters');
  return type + (type === 'integer' ? range(schema.minimum, schema.maximum) : '');
}

function range(least, most, unit = '') {
  if (most === undefined) return least === undefined ? '' : ` (at least ${least})`;
  return ` (${least === undefined ? 'up' : least} to ${most}${unit})`;
}

const json = (value) => code(JSON.stringify(value));

/** A schema's prose is not Markdown. */
const plain = (text = '') => text.replace(/[<*_$]/g, '\\$&');
