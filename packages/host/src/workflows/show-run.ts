import type { NodeState, Run, RunEvent } from '@plugyard/workflow';
import { describeMasking, maskError, type Masks } from '../settings/masks.js';

/** The copy of a run that a caller may see. What went in is masked as in a log, and what came out as in a result. */
export function showRun({ workflow, ...run }: Run, masks: Masks): Run {
  const nodes = workflow.nodes.map((node) => ({ ...node, input: masks.log.json(node.input) }));
  return {
    ...run,
    workflow: { ...workflow, inputs: masks.log.json(workflow.inputs), nodes },
    inputs: masks.log.json(run.inputs),
    nodes: run.nodes.map((node) => showNode(node, masks)),
  };
}

export function showEvent(event: RunEvent, masks: Masks): RunEvent {
  if (event.type === 'start') return { ...event, run: showRun(event.run, masks) };
  return event.type === 'node' ? { ...event, node: showNode(event.node, masks) } : event;
}

function showNode(node: NodeState, masks: Masks): NodeState {
  if (node.status === 'failed') return { ...node, error: maskError(node.error, masks.message) };
  if (node.status !== 'succeeded') return node;
  const found = masks.foundIn(node.outputs, 'data');
  return found.length === 0 ? node : { ...node, outputs: masks.data.json(node.outputs), ...describeMasking(found) };
}
