import {
  choicesOf,
  isJsonObject,
  type Json,
  type JsonObject,
  requiredFields,
  shellWord,
  stringifyJson,
  type Tool,
} from '@plugyard/core';
import type { ToolStatus } from '@plugyard/host';
import { bold, dim, green, indent, lines, yellow } from '../terminal/layout.js';
import { oneLine } from '../terminal/printable.js';
import { exampleValue, FILE_EXAMPLE } from './example-value.js';

/** Each tool as a signature, with a call that can be pasted. `inDetail` adds what each field is for. */
export function toolsView(tools: ToolStatus[], inDetail: boolean): string {
  return tools.map((tool) => toolView(tool, inDetail)).join('\n\n');
}

function toolView(tool: ToolStatus, inDetail: boolean): string {
  const fields = fieldsOf(tool.inputSchema);
  const signature = fields
    .map(({ name, schema, isRequired }) => `${name}${isRequired ? '' : '?'}: ${typeName(schema)}`)
    .join(', ');
  const explained = fields.map(
    ({ name, schema }) =>
      inDetail && typeof schema.description === 'string' && `${name}: ${oneLine(schema.description)}`,
  );
  return lines(
    `${bold(tool.name)}(${oneLine(signature)})  ${toolMode(tool)}`,
    indent(lines(oneLine(tool.description), indent(lines(explained)), dim(`$ ${exampleCall(tool)}`))),
  );
}

export function toolMode({
  readOnly,
  asksFirst,
  isChanged,
  switchedOn = true,
}: Pick<ToolStatus, 'readOnly' | 'asksFirst'> & Partial<ToolStatus>): string {
  const asks = isChanged ? 'has changed, and asks first until you review it' : 'asks first';
  const mode = readOnly ? green('read-only') : yellow(asksFirst ? asks : 'runs unasked');
  return switchedOn ? mode : `${mode}, ${dim('off for agents')}`;
}

/** Prefers a read-only tool. MCP has no flag for a deprecated one, so servers say that in its title or description. */
export function toolToTry(tools: Tool[]): Tool | undefined {
  const current = tools.filter(({ label, description }) => !/\bdeprecated\b/i.test(`${label} ${description}`));
  return current.find(({ readOnly }) => readOnly) ?? current[0];
}

export function exampleCall({ name, inputSchema }: Tool): string {
  const fields = fieldsOf(inputSchema);
  const required = fields.filter(({ isRequired }) => isRequired);
  const shown = required.length > 0 ? required : fields.slice(0, 1);
  const words = shown.flatMap(({ name: key, schema }) => {
    const value = exampleValue(key, schema, inputSchema);
    // A file is read only from a word of its own.
    const values = Array.isArray(value) && value.includes(FILE_EXAMPLE) ? value : [value];
    const texts = values.map((each) => (typeof each === 'string' ? each : stringifyJson(each)));
    return texts.map((text) => `${shellWord(key)}=${shellWord(oneLine(text))}`);
  });
  return ['plugyard call', name, ...words].join(' ');
}

interface Field {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
}

function fieldsOf(root: JsonObject): Field[] {
  const { properties } = root;
  const required = requiredFields(root);
  return Object.entries(isJsonObject(properties) ? properties : {}).map(([name, schema]) => ({
    name: oneLine(name),
    schema: isJsonObject(schema) ? schema : {},
    isRequired: required.includes(name),
  }));
}

function typeName(schema: Json | undefined): string {
  if (!isJsonObject(schema)) return 'any';
  const { type, format, items, anyOf = schema.oneOf } = schema;
  const choices = choicesOf(schema);
  if (format === 'asset') return 'asset';
  if (choices.length > 0 && choices.length <= 8) return choices.map((choice) => stringifyJson(choice)).join(' | ');
  if (Array.isArray(anyOf)) return anyOf.map(typeName).join(' | ');
  if (type === 'array') return `${typeName(items).replace(/.*\|.*/, '($&)')}[]`;
  return (
    [type]
      .flat()
      .filter((name) => typeof name === 'string')
      .join(' | ') || 'any'
  );
}
