import { z } from 'zod';
import { operation } from '../operation.js';
import { byId, flag, id, jsonObject, limit, name } from '../params.js';

const source = { file: name.describe('The name to use in messages.'), text: z.string().describe('YAML or JSON.') };

export const WORKFLOWS = [
  operation('workflows.check', 'Check a workflow', { params: source }),
  operation('workflows.run', 'Run a workflow', {
    params: { ...source, inputs: jsonObject.optional() },
    args: [['file', 'text']],
    events: 'onEvent',
  }),
  operation('workflows.resume', 'Resume a run', {
    params: { id, repeatInterrupted: flag },
    args: ['id'],
    events: 'onEvent',
  }),
  operation('workflows.runs', 'List runs, newest first', { params: { limit } }),
  operation('workflows.get', 'Show one run', byId),
  operation('workflows.node', 'Show the input that a node was sent, and the id of its call', {
    params: { id, node: id },
    args: ['id', 'node'],
  }),
  operation('workflows.cancel', 'Stop a run, which can be resumed', byId),
];
