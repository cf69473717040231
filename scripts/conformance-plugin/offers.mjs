// The tools, prompts and resources that the conformance suite asks for by name.
import { setTimeout as sleep } from 'node:timers/promises';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==';
const IMAGE = { type: 'image', mimeType: 'image/png', data: PIXEL };

const text = (text) => ({ type: 'text', text });
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } });
const result = (...content) => ({ content });
const messages = (...blocks) => ({ messages: blocks.map((content) => ({ role: 'user', content })) });
const done = () => result(text('Done.'));

const form = (properties, message = 'Please fill this in.') => ({
  method: 'elicitation/create',
  params: { message, requestedSchema: { type: 'object', properties } },
});
const NAME = form({ name: { type: 'string' } });
const ROOTS = { method: 'roots/list', params: {} };
const sample = (prompt = 'Say hello.') => ({
  method: 'sampling/createMessage',
  params: { messages: [{ role: 'user', content: text(prompt) }], maxTokens: 100 },
});
const needs = (inputRequests, requestState) => ({ resultType: 'input_required', inputRequests, requestState });

/** Asks until it has every answer, and then quotes them. */
function asking(questions, { answers }, wrap = result) {
  const isAnswered = Object.keys(questions).every((key) => key in answers);
  return isAnswered ? wrap(text(`Answered: ${JSON.stringify(answers)}`)) : needs(questions);
}

function withState({ answers, state }) {
  return answers.confirm && state === 'kept'
    ? result(text('state-ok'))
    : needs({ confirm: form({ ok: { type: 'boolean' } }) }, 'kept');
}

async function inSteps(steps, take) {
  for (const step of steps) {
    take(step);
    await sleep(50);
  }
  return done();
}

function grow(offers, list, { announce }, offer) {
  offers[`added_${Object.keys(offers).length}`] = offer;
  announce(list);
  return done();
}

const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }));

export const tools = {
  test_simple_text: () => result(text('Plain text.')),
  test_image_content: () => result(IMAGE),
  test_audio_content: () => result({ type: 'audio', mimeType: 'audio/wav', data: btoa('RIFF') }),
  test_embedded_resource: () => result(embedded('test://embedded-resource')),
  test_multiple_content_types: () => result(text('Three kinds:'), IMAGE, embedded('test://mixed-content-resource')),
  test_error_handling: () => ({ ...result(text('This tool always fails.')), isError: true }),
  test_tool_with_progress: ({ report }) => inSteps([0, 50, 100], report),
  test_tool_with_logging: ({ log }) => inSteps(['Started.', 'Working.', 'Finished.'], log),
  test_logging_tool: ({ log }) => inSteps(['Working.'], log),
  test_trigger_tool_change: (call) => grow(tools, 'tools', call, done),
  test_trigger_prompt_change: (call) => grow(prompts, 'prompts', call, prompts.test_simple_prompt),
  test_sampling: (call) => asking({ reply: sample(call.input.prompt) }, call),
  test_elicitation: (call) =>
    asking({ user: form({ username: { type: 'string' }, email: { type: 'string' } }, call.input.message) }, call),
  test_elicitation_sep1034_defaults: (call) =>
    asking(
      {
        user: form({
          name: { type: 'string', default: 'John Doe' },
          age: { type: 'integer', default: 30 },
          score: { type: 'number', default: 95.5 },
          status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
          verified: { type: 'boolean', default: true },
        }),
      },
      call,
    ),
  test_elicitation_sep1330_enums: (call) =>
    asking(
      {
        user: form({
          untitledSingle: { type: 'string', enum: ['option1', 'option2'] },
          titledSingle: { type: 'string', oneOf: titled('value1', 'value2') },
          legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
          untitledMulti: { type: 'array', items: { type: 'string', enum: ['option1', 'option2'] } },
          titledMulti: { type: 'array', items: { anyOf: titled('value1', 'value2') } },
        }),
      },
      call,
    ),
  test_missing_capability({ capabilities }) {
    if (capabilities.sampling) return done();
    const data = { requiredCapabilities: { sampling: {} } };
    throw Object.assign(new Error('This tool needs sampling.'), { code: -32021, data });
  },
  test_streaming_elicitation: (call) => asking({ user_name: NAME }, call),
  test_input_required_result_elicitation: (call) => asking({ user_name: NAME }, call),
  test_input_required_result_sampling: (call) => asking({ capital_question: sample() }, call),
  test_input_required_result_list_roots: (call) => asking({ client_roots: ROOTS }, call),
  test_input_required_result_multiple_inputs: (call) =>
    asking({ user_name: NAME, greeting: sample(), client_roots: ROOTS }, call),
  test_input_required_result_request_state: withState,
  test_input_required_result_tampered_state: withState,
  test_input_required_result_multi_round({ state }) {
    if (state === 'second') return done();
    return state === 'first'
      ? needs({ step2: form({ color: { type: 'string' } }) }, 'second')
      : needs({ step1: NAME }, 'first');
  },
  test_input_required_result_capabilities: (call) =>
    asking(call.capabilities.sampling ? { reply: sample() } : { user_name: NAME }, call),
  json_schema_2020_12_tool: done,
};

export const schemas = {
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

export const prompts = {
  test_simple_prompt: () => messages(text('A simple prompt.')),
  test_prompt_with_arguments: ({ input }) => messages(text(`arg1='${input.arg1}', arg2='${input.arg2}'`)),
  test_prompt_with_embedded_resource: ({ input }) => messages(embedded(input.resourceUri), text('Read this.')),
  test_prompt_with_image: () => messages(IMAGE, text('Look at this.')),
  test_input_required_result_prompt: (call) =>
    asking({ user_context: form({ context: { type: 'string' } }) }, call, messages),
};

const contents = {
  'test://static-text': { mimeType: 'text/plain', text: 'Static text.' },
  'test://static-binary': { mimeType: 'image/png', blob: PIXEL },
  'test://watched-resource': { mimeType: 'text/plain', text: 'Watched.' },
};

export const resources = Object.keys(contents).map((uri) => ({ uri, name: uri, description: 'A fixture.' }));
export const templates = [{ uriTemplate: 'test://template/{id}/data', name: 'By id' }];

export function readResource(uri) {
  const [, id] = /^test:\/\/template\/(\w+)\/data$/.exec(uri) ?? [];
  if (id) return { uri, mimeType: 'application/json', text: JSON.stringify({ id }) };
  if (contents[uri]) return { uri, ...contents[uri] };
  throw new Error('Resource not found');
}
