import {
  deferred,
  type JsonObject,
  PlugyardError,
  type Progress,
  toErrorInfo,
  withoutExactNumbers,
} from '@plugyard/core';
import { ReadyQueue } from '../graph.js';
import type { WorkflowNode } from '../workflow.js';
import { fillInput, valuesOf } from './fill-input.js';
import { takeOutputs } from './take-outputs.js';
import type { ExecuteOptions, NodeState, Run, RunEvent, RunStatus } from './types.js';

const DEFAULT_CONCURRENCY = 8;

/** One attempt at the nodes of a run that have not succeeded. After a failure, calls in flight end and none starts. */
export class Execution {
  readonly #run: Run;
  readonly #options: ExecuteOptions;
  readonly #concurrency: number;
  readonly #states: Map<string, NodeState>;
  readonly #values: Map<string, JsonObject>;
  readonly #queue: ReadyQueue<WorkflowNode>;
  readonly #inFlight = new Set<AbortController>();
  readonly #idle = deferred();
  #hasFailedNode = false;
  /** What the store or the listener threw. */
  readonly #faults: unknown[] = [];

  constructor(run: Run, options: ExecuteOptions) {
    this.#run = run;
    this.#options = options;
    this.#concurrency = options.concurrency ?? DEFAULT_CONCURRENCY;
    if (!(this.#concurrency >= 1)) {
      throw new PlugyardError('INPUT_INVALID', `The concurrency is ${this.#concurrency}.`, { hint: 'Use 1 or more.' });
    }
    this.#states = new Map(run.nodes.map((state) => [state.id, state]));
    this.#values = valuesOf(run);
    this.#queue = new ReadyQueue(run.workflow.nodes.filter(({ id }) => !this.#values.has(id)));
  }

  async toEnd(): Promise<Run> {
    const { signal, store } = this.#options;
    const cancel = (): void => this.#inFlight.forEach((call) => call.abort(signal?.reason));
    signal?.addEventListener('abort', cancel);
    this.#emit({ type: 'start', run: this.#run });
    this.#startReady();
    await this.#idle.promise;
    signal?.removeEventListener('abort', cancel);

    const status = this.#finalStatus();
    await store.saveStatus(this.#run.id, status);
    if (this.#faults.length > 0) throw this.#faults[0];
    return { ...this.#run, status, nodes: this.#run.workflow.nodes.flatMap(({ id }) => this.#states.get(id) ?? []) };
  }

  #startReady(): void {
    while (this.#mayStartMore()) {
      const node = this.#queue.take();
      if (!node) break;
      const call = new AbortController();
      this.#inFlight.add(call);
      void this.#runNode(node, call.signal)
        .catch((fault: unknown) => this.#faults.push(fault))
        .then(() => {
          this.#inFlight.delete(call);
          this.#startReady();
        });
    }
    if (this.#inFlight.size === 0) this.#idle.resolve();
  }

  #mayStartMore(): boolean {
    const isStopping = this.#hasFailedNode || this.#faults.length > 0 || this.#options.signal?.aborted;
    return !isStopping && this.#inFlight.size < this.#concurrency;
  }

  async #runNode(node: WorkflowNode, signal: AbortSignal): Promise<void> {
    await this.#record({ id: node.id, status: 'running' });
    const state = await this.#call(node, signal);
    if (state.status !== 'succeeded') this.#hasFailedNode = true;
    await this.#record(state);
    if (state.status !== 'succeeded') return;
    this.#values.set(node.id, state.outputs);
    this.#queue.finish(node.id);
  }

  async #call(node: WorkflowNode, signal: AbortSignal): Promise<NodeState> {
    const { tools, caller } = this.#options;
    const { id } = node;
    const forCaller = (json: JsonObject): JsonObject => (caller.exactNumbers ? json : withoutExactNumbers(json));
    let input: JsonObject;
    try {
      signal.throwIfAborted();
      input = fillInput(node, this.#values, this.#run.workflow.file);
    } catch (error) {
      // The tool was not called, so the outcome is known even after a cancel.
      return { id, status: 'failed', error: toErrorInfo(error, 'CANCELLED') };
    }

    const startedAt = performance.now();
    const onProgress = (progress: Progress): void => this.#emit({ type: 'progress', nodeId: id, progress });
    const result = await tools.call(node.tool, forCaller(input), { ...caller, signal, onProgress }, id);
    const durationMs = Math.round(performance.now() - startedAt);
    if (result.ok) return { id, status: 'succeeded', outputs: forCaller(takeOutputs(node, result)), durationMs };
    const wasCutShort = signal.aborted || result.error.code === 'CANCELLED' || result.error.code === 'PLUGIN_STOPPED';
    return wasCutShort ? { id, status: 'interrupted' } : { id, status: 'failed', error: result.error };
  }

  async #record(node: NodeState): Promise<void> {
    await this.#options.store.saveNode(this.#run.id, node);
    this.#states.set(node.id, node);
    this.#emit({ type: 'node', node });
  }

  /** A listener that throws stops the run, but never keeps a result from being saved. */
  #emit(event: RunEvent): void {
    try {
      this.#options.onEvent?.(event);
    } catch (fault) {
      this.#faults.push(fault);
    }
  }

  #finalStatus(): RunStatus {
    if (this.#run.workflow.nodes.every(({ id }) => this.#values.has(id))) return 'succeeded';
    return this.#options.signal?.aborted ? 'cancelled' : 'failed';
  }
}
