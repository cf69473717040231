// The server that the conformance suite expects, behind the gateway. It speaks only revision 2026-07-28, so the
// scenarios of 2025-11-25 also test the gateway's translation between the two.
import { createInterface } from 'node:readline';
import { prompts, readResource, resources, schemas, templates, tools } from './offers.mjs';

const META = 'io.modelcontextprotocol/';
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const cacheable = (result) => ({ ...result, ttlMs: 0, cacheScope: 'private' });
const listed = (offers) => Object.keys(offers).map((name) => ({ name, description: 'A fixture.' }));
const listeners = new Set();

function callOf({ arguments: input = {}, inputResponses = {}, requestState, _meta }) {
  const { progressToken, [`${META}logLevel`]: logLevel, [`${META}clientCapabilities`]: capabilities } = _meta;
  return {
    input,
    answers: inputResponses,
    state: requestState,
    capabilities,
    log: (data) => logLevel && send({ method: 'notifications/message', params: { level: 'info', data } }),
    report: (progress) => send({ method: 'notifications/progress', params: { progressToken, progress, total: 100 } }),
    announce(list) {
      for (const id of listeners)
        send({ method: `notifications/${list}/list_changed`, params: { _meta: { [`${META}subscriptionId`]: id } } });
    },
  };
}

const methods = {
  'server/discover': () =>
    cacheable({
      supportedVersions: ['2026-07-28'],
      capabilities: {
        tools: { listChanged: true },
        prompts: { listChanged: true },
        resources: { subscribe: true },
        completions: {},
        logging: {},
      },
    }),
  'subscriptions/listen'({ notifications }, id) {
    listeners.add(id);
    const params = { notifications, _meta: { [`${META}subscriptionId`]: id } };
    send({ method: 'notifications/subscriptions/acknowledged', params });
  },
  'notifications/cancelled': ({ requestId }) => void listeners.delete(requestId),
  'tools/list': () => cacheable({ tools: listed(tools).map((tool) => ({ ...tool, inputSchema: schemas[tool.name] })) }),
  'tools/call': (params) => tools[params.name](callOf(params)),
  'prompts/list': () => cacheable({ prompts: listed(prompts) }),
  'prompts/get': (params) => prompts[params.name](callOf(params)),
  'resources/list': () => cacheable({ resources }),
  'resources/templates/list': () => cacheable({ resourceTemplates: templates }),
  'resources/read': ({ uri }) => cacheable({ contents: [readResource(uri)] }),
  'completion/complete': ({ argument }) => ({ completion: { values: [`${argument.value}is`] } }),
};

createInterface({ input: process.stdin }).on('line', (line) => void answer(line));

async function answer(line) {
  const { id, method, params } = JSON.parse(line);
  try {
    if (!methods[method]) throw Object.assign(new Error('Method not found'), { code: -32601 });
    const result = await methods[method](params, id);
    if (result) send({ id, result: { resultType: 'complete', ...result } });
  } catch ({ code = -32602, message, data }) {
    if (id !== undefined) send({ id, error: { code, message, data } });
  }
}
