import type { JsonObject, Tool } from '@plugyard/core';

// No plugin's tool can have one of these names, since theirs hold `__`.
export const SEARCH = 'search_tools';
export const LIST = 'list_tools';
export const READ = 'call_read_tool';
export const WRITE = 'call_write_tool';

export const RESULTS = { usual: 5, most: 20 };
/** It keeps the four definitions under 6 kB, however many plugins there are. */
const MAX_PLUGIN_NAMES_LENGTH = 3000;

const CALL_FIELDS: JsonObject = {
  name: { type: 'string', description: `The tool's full name, from ${SEARCH} or ${LIST}.` },
  input: { type: 'object', additionalProperties: true, description: "The arguments, by the tool's inputSchema." },
};

/** What is offered in place of `tools`. The writing call is left out if none of them writes. */
export function definitionsFor(tools: Tool[]): Tool[] {
  const search = define(SEARCH, 'Search tools', ['query'], {
    description:
      'Find tools by what they do, with their input schemas. Search before you say that something cannot be done, ' +
      `and try other words if nothing fits. Installed plugins, with their number of tools: ${namePlugins(tools)}.`,
    fields: {
      query: { type: 'string', description: `A few keywords, such as "create issue", or a tool's exact name.` },
      limit: { type: 'integer', minimum: 1, maximum: RESULTS.most, description: `Default: ${RESULTS.usual}.` },
    },
  });
  const list = define(LIST, "List a plugin's tools", [], {
    description: `List one plugin's tools, a line for each. For a tool's input schema, give its name to ${SEARCH}.`,
    fields: {
      plugin: { type: 'string', description: 'Leave it out to list the plugins.' },
      offset: { type: 'integer', minimum: 0, description: 'How many to skip.' },
    },
  });
  const read = define(READ, 'Call a tool that reads', ['name'], {
    description: 'Call a read-only tool. It refuses any other.',
    fields: CALL_FIELDS,
  });
  const write = define(WRITE, 'Call a tool that writes', ['name'], {
    description: 'Call a tool that may change something. The owner may be asked first.',
    fields: CALL_FIELDS,
  });
  const anyWrites = tools.some(({ readOnly }) => !readOnly);
  return [search, list, read, ...(anyWrites ? [{ ...write, readOnly: false, effects: 'external' as const }] : [])];
}

/** Such as `todo (4)`, for each plugin. */
export function pluginsOf(tools: Tool[]): string[] {
  const counts = new Map<string, number>();
  for (const { instance } of tools) counts.set(instance, (counts.get(instance) ?? 0) + 1);
  return Array.from(counts, ([instance, count]) => `${instance} (${count})`);
}

function namePlugins(tools: Tool[]): string {
  const all = pluginsOf(tools);
  let length = 0;
  const shown = all.filter((plugin) => (length += Buffer.byteLength(plugin) + 2) <= MAX_PLUGIN_NAMES_LENGTH);
  const rest = shown.length < all.length ? `, and ${all.length - shown.length} more that ${LIST} names` : '';
  return (shown.join(', ') || 'none') + rest;
}

function define(
  name: string,
  label: string,
  required: string[],
  { description, fields }: { description: string; fields: JsonObject },
): Tool {
  const inputSchema = { type: 'object', properties: fields, ...(required.length > 0 && { required }) };
  return {
    name,
    instance: 'plugyard',
    localName: name,
    label,
    description,
    inputSchema,
    readOnly: true,
    effects: 'none',
  };
}
