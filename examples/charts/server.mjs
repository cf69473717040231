// An MCP server over stdio: one JSON-RPC message on each line. Stdout is the protocol, so logs go to stderr.
import { drawChart } from './chart.mjs';

const MAX_VALUES = 100_000;
const settings = JSON.parse(process.env.MERCURY_PLUGIN_SETTINGS ?? '{}');

const PLOT = {
  name: 'plot',
  description: 'Draw numbers as a line or bar chart.',
  inputSchema: {
    type: 'object',
    properties: {
      values: { type: 'array', items: { type: 'number' }, minItems: 1, maxItems: MAX_VALUES },
      kind: { type: 'string', enum: ['line', 'bar'], default: 'line' },
    },
    required: ['values'],
  },
};

function plot({ values, kind = 'line' }) {
  if (!Array.isArray(values) || !values.length || values.length > MAX_VALUES || !values.every(Number.isFinite)) {
    return { isError: true, content: [{ type: 'text', text: `values must be a list of 1 to ${MAX_VALUES} numbers.` }] };
  }
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const mean = Number(values.reduce((sum, value) => sum + value / values.length, 0).toPrecision(6));
  const png = drawChart({ values, low, high, kind, theme: settings.theme });
  return {
    content: [
      { type: 'text', text: `A ${kind} chart. Count ${values.length}, lowest ${low}, highest ${high}, mean ${mean}.` },
      { type: 'image', mimeType: 'image/png', data: png.toString('base64') },
    ],
  };
}

function answer({ method, params }) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'charts', version: '1.0.0' };
      return { result: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo } };
    }
    case 'ping':
      return { result: {} };
    case 'tools/list':
      return { result: { tools: [PLOT] } };
    case 'tools/call':
      if (params?.name === PLOT.name) return { result: plot(params.arguments ?? {}) };
      return { error: { code: -32602, message: `There is no tool ${params?.name}.` } };
    default:
      return { error: { code: -32601, message: `There is no method ${method}.` } };
  }
}

function receive(line) {
  const { id, ...request } = JSON.parse(line);
  // A message without an id is a notification, and gets no answer.
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...answer(request) })}\n`);
}

// Not node:readline, which also ends a line at U+2028, a character that JSON may hold.
let unfinished = '';
for await (const chunk of process.stdin.setEncoding('utf8')) {
  const lines = chunk.split('\n');
  lines[0] = unfinished + lines[0];
  unfinished = lines.pop();
  for (const line of lines) if (line.trim()) receive(line);
}
