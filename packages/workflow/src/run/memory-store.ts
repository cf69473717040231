import { copyJson } from '@plugyard/core';
import type { NodeState, Run, RunStore } from './types.js';

/** Keeps runs for as long as the process lives. */
export function createMemoryRunStore(): RunStore {
  const runs = new Map<string, { run: Run; nodes: Map<string, NodeState> }>();
  return {
    create(run) {
      runs.set(run.id, { run: copyJson(run), nodes: new Map() });
    },
    saveNode(runId, node) {
      runs.get(runId)?.nodes.set(node.id, copyJson(node));
    },
    saveStatus(runId, status) {
      const stored = runs.get(runId);
      if (stored) stored.run.status = status;
    },
    load(runId) {
      const stored = runs.get(runId);
      return stored && copyJson({ ...stored.run, nodes: [...stored.nodes.values()] });
    },
  };
}
