// The tools that the conformance suite calls by name. Those that it expects to ask for input have effects in the
// manifest, so that the gateway asks for an approval.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const text = (text) => ({ content: [{ type: 'text', text }] });
const done = () => text('Done.');

const tools = {
  test_simple_text: () => text('Plain text.'),
  test_image_content: () => ({ content: [{ type: 'image', mimeType: 'image/png', data: PIXEL }] }),
  test_error_handling: () => ({ ...text('This tool always fails.'), isError: true }),
  async test_tool_with_progress({ progressToken }) {
    for (const progress of [0, 50, 100]) {
      if (progressToken !== undefined)
        send({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } });
      await sleep(50);
    }
    return done();
  },
  test_trigger_tool_change() {
    tools[`added_${Object.keys(tools).length}`] = done;
    send({ method: 'notifications/tools/list_changed' });
    return done();
  },
  test_logging_tool() {
    send({ method: 'notifications/message', params: { level: 'info', data: 'Working.' } });
    return done();
  },
  test_streaming_elicitation: done,
  test_input_required_result_elicitation: done,
  test_input_required_result_request_state: done,
  test_input_required_result_tampered_state: done,
  json_schema_2020_12_tool: done,
};

const schemas = {
  json_schema_2020_12_tool: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: { type: 'string' } } } },
    properties: { name: { type: 'string' }, address: { $ref: '#/$defs/address' } },
    allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
    ...JSON.parse(
      '{ "if": { "required": ["name"] }, "then": { "required": ["phone"] }, "else": { "required": ["email"] } }',
    ),
    additionalProperties: false,
  },
};

const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: { listChanged: true } } }),
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => ({ name, description: 'A fixture.', inputSchema: schemas[name] })),
  }),
  'tools/call': ({ name, _meta = {} }) => tools[name](_meta),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) send({ id, result: (await methods[method]?.(params)) ?? {} });
}
