import type { WorkflowNode } from './workflow.js';

type Vertex = Pick<WorkflowNode, 'id' | 'needs'>;

/** Hands out nodes as what they need finishes. A need that is not among the nodes counts as met. */
export class ReadyQueue<Node extends Vertex> {
  readonly #ready: Node[] = [];
  #taken = 0;
  readonly #waitingOn = new Map<string, { node: Node; unmet: number }[]>();

  constructor(nodes: Node[]) {
    for (const { id } of nodes) this.#waitingOn.set(id, []);
    for (const node of nodes) {
      const lists = node.needs.map((id) => this.#waitingOn.get(id)).filter((list) => list !== undefined);
      const waiter = { node, unmet: lists.length };
      for (const list of lists) list.push(waiter);
      if (waiter.unmet === 0) this.#ready.push(node);
    }
  }

  take(): Node | undefined {
    return this.#taken < this.#ready.length ? this.#ready[this.#taken++] : undefined;
  }

  finish(id: string): void {
    for (const waiter of this.#waitingOn.get(id) ?? []) {
      if (--waiter.unmet === 0) this.#ready.push(waiter.node);
    }
  }
}

/** Cycles that share no node, each in the order in which its nodes wait for one another. Empty if there is none. */
export function findCycles<Node extends Vertex>(nodes: Node[]): Node[][] {
  const stuck = new Map(nodes.map((node) => [node.id, node]));
  const queue = new ReadyQueue(nodes);
  for (let node = queue.take(); node; node = queue.take()) {
    stuck.delete(node.id);
    queue.finish(node.id);
  }

  // Every stuck node waits for another, so following them must come back to one that was seen.
  const cycles: Node[][] = [];
  const seen = new Set<Node>();
  for (const start of stuck.values()) {
    const trail: Node[] = [];
    let node: Node | undefined = start;
    while (node && !seen.has(node)) {
      seen.add(node);
      trail.push(node);
      node = node.needs.map((id) => stuck.get(id)).find((needed) => needed !== undefined);
    }
    if (node && trail.includes(node)) cycles.push(trail.slice(trail.indexOf(node)));
  }
  return cycles;
}
