// Tools whose input is costly to check, and the calls that make it so.
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const doubled = times(40, (level) => [`d${level}`, { allOf: times(2, () => ({ $ref: `#/$defs/d${level + 1}` })) }]);
export const TOOLS = Object.entries({
  unique: { properties: { items: { uniqueItems: true } } },
  texts: { properties: { items: { items: { type: 'string' } } } },
  doubled: { $ref: '#/$defs/d0', $defs: { ...Object.fromEntries(doubled), d40: { required: ['absent'] } } },
  pattern: { properties: { text: { pattern: '^(a+)+$' } } },
}).map(([name, schema]) => ({ name, inputSchema: { type: 'object', ...schema } }));

export const COSTLY_CALLS = {
  '100,000 objects that must be unique': { tool: 'unique', input: () => ({ items: times(100_000, (n) => ({ n })) }) },
  '40 doubled references': { tool: 'doubled', input: () => ({}) },
  'batches of 8 with a slow pattern': { tool: 'pattern', input: () => ({ text: `${'a'.repeat(60)}!` }), atOnce: 8 },
  '30 MB of wrongly typed items': { tool: 'texts', input: () => ({ items: Array(3e6).fill(123_456_789) }) },
};
