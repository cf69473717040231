import { randomBytes } from 'node:crypto';
import {
  abortWith,
  type Caller,
  deferred,
  type JsonObject,
  lazy,
  PlugyardError,
  quote,
  type Tools,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Run, RunEvent, RunOptions, Workflow } from '@plugyard/workflow';
import type { CallTool } from '../calls/pipeline.js';
import type { CallLog, LoggedCaller } from '../log/call-log.js';
import { guarded, type ReportError } from '../log/events.js';
import type { Masks } from '../settings/masks.js';
import { RunIndex, type RunSummary } from './run-index.js';
import { openRunStore, type RunStoreDeps } from './run-store.js';
import { showEvent, showRun } from './show-run.js';

/** A workflow file. `file` only names it in messages. */
export interface WorkflowSource {
  file: string;
  text: string;
}

export interface WorkflowWatch {
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

/** A run as it stands. If the process that ran it has gone, it and its unfinished nodes are `interrupted`. */
export type StoredRun = Omit<Run, 'status'> & Pick<RunSummary, 'status'>;

/** What a node did. Both are absent until it has been reached. */
export interface NodeCall {
  /** As it was sent, with its references filled in. */
  input?: JsonObject;
  /** The id of its latest call, for as long as the call log keeps that. */
  call?: number;
}

/**
 * Running a workflow is the owner's approval of its nodes. A failed node is the run's `status`, and not a rejection.
 * Runs and events come with secrets masked, while the nodes get the true data.
 */
export interface WorkflowsApi {
  /** Rejects with `WORKFLOW_INVALID`, which lists every problem. */
  check(source: WorkflowSource): Promise<Workflow>;
  run(source: WorkflowSource, options?: WorkflowWatch & { inputs?: JsonObject }): Promise<Run>;
  /** Calls only the nodes that have not succeeded. */
  resume(runId: string, options?: WorkflowWatch & { repeatInterrupted?: boolean }): Promise<Run>;
  /** Newest first. */
  runs(options?: { limit?: number }): Promise<RunSummary[]>;
  get(runId: string): Promise<StoredRun>;
  node(runId: string, nodeId: string): Promise<NodeCall>;
  /** Stops a run that this host is running, and resolves when it has ended. It can be resumed. */
  cancel(runId: string): Promise<StoredRun>;
}

const CALLER: Caller = { role: 'owner', name: 'workflow', exactNumbers: true, binaryAsAssets: true };
const engine = lazy(() => import('@plugyard/workflow'));

interface Deps extends RunStoreDeps {
  callTool: CallTool;
  callLog: CallLog;
  closing: AbortSignal;
  report: ReportError;
}

export function workflowsApi(deps: Deps, tools: Tools): WorkflowsApi {
  const { registry, configurations, callTool, callLog, closing, report } = deps;
  const index = new RunIndex(deps);
  const going = new Map<string, { stop: AbortController; ended: Promise<void> }>();

  async function check({ file, text }: WorkflowSource): Promise<Workflow> {
    const { checkWorkflow } = await engine();
    const named = registry.all().filter(({ id, prefix }) => text.includes(id) || text.includes(`${prefix}__`));
    try {
      // Only a workflow with a mistake is checked against every plugin's tools, to find the one that was meant.
      const caller = { ...CALLER, instances: named.map(({ id }) => id) };
      return await checkWorkflow(text, { file, tools, caller }).catch(() =>
        checkWorkflow(text, { file, tools, caller: CALLER }),
      );
    } catch (error) {
      // A plugin that cannot run lists no tools, which would otherwise read as a typo.
      const blocker = (await Promise.all(named.map((instance) => configurations.blockerOf(instance)))).find(Boolean);
      if (!blocker || !(error instanceof PlugyardError)) throw error;
      throw PlugyardError.from({
        ...error.toJSON(),
        hint: `${blocker.message} ${blocker.hint}`,
        remedy: blocker.remedy,
      });
    }
  }

  async function execute(
    id: string,
    { signal, onEvent }: WorkflowWatch,
    work: (options: RunOptions) => Promise<Run>,
  ): Promise<Run> {
    const store = await openRunStore(deps);
    const { masks } = store;
    const call: RunOptions['tools']['call'] = (name, input, caller, nodeId) => {
      const fromNode: LoggedCaller = { ...caller, workflowNode: `${id}/${nodeId}` };
      return callTool(name, input, fromNode, masks);
    };
    index.claim(id);
    const stop = new AbortController();
    const unlink = abortWith(stop, signal, closing);
    const ended = deferred();
    going.set(id, { stop, ended: ended.promise });
    try {
      // Numbers stay numbers from node to node. The caller gets a long one as it does from a call, as a string.
      const tell =
        onEvent && guarded((event: RunEvent) => onEvent(withoutExactNumbers(showEvent(event, masks))), report);
      const run = await work({ id, tools: { call }, store, caller: CALLER, signal: stop.signal, onEvent: tell });
      return withoutExactNumbers(showRun(run, masks));
    } finally {
      unlink();
      going.delete(id);
      ended.resolve();
      index.release(id);
    }
  }

  async function load(id: string): Promise<{ run: Run; masks: Masks; isRunning: boolean }> {
    const store = await openRunStore(deps);
    // Asked first, so that a run which ends between the two reads is not taken for an interrupted one.
    const isRunning = index.isRunning(id);
    const run = store.load(id);
    if (run) return { run, masks: store.masks, isRunning };
    throw new PlugyardError('NOT_FOUND', `There is no run ${JSON.stringify(id)}.`, {
      hint: 'Check the list of runs.',
      remedy: { action: 'list', of: 'runs' },
    });
  }

  async function get(id: string): Promise<StoredRun> {
    const { run, masks, isRunning } = await load(id);
    const shown = withoutExactNumbers(showRun(run, masks));
    if (isRunning || run.status !== 'running') return shown;
    return {
      ...shown,
      status: 'interrupted',
      nodes: shown.nodes.map((node) => (node.status === 'running' ? { id: node.id, status: 'interrupted' } : node)),
    };
  }

  return {
    check,
    async run(source, { inputs, ...watch } = {}) {
      const [workflow, { runWorkflow }] = await Promise.all([check(source), engine()]);
      return execute(`run_${randomBytes(5).toString('hex')}`, watch, (options) =>
        runWorkflow(workflow, { ...options, inputs }),
      );
    },
    resume: (id, { repeatInterrupted, ...watch } = {}) =>
      execute(id, watch, async (options) => (await engine()).resumeWorkflow(id, { ...options, repeatInterrupted })),
    runs: async ({ limit = 20 } = {}) => index.list(limit),
    get,
    async node(id, nodeId) {
      const { run, masks } = await load(id);
      const { nodes } = run.workflow;
      const node = nodes.find((candidate) => candidate.id === nodeId);
      if (!node) {
        throw new PlugyardError('NOT_FOUND', `The run ${id} has no node ${quote(nodeId)}.`, {
          hint: `It has ${nodes.map((other) => other.id).join(', ')}.`,
        });
      }
      const input = (await engine()).sentInput(run, node);
      const [call] = callLog.list({ workflowNode: `${id}/${nodeId}`, limit: 1 });
      return { ...(input && { input: withoutExactNumbers(masks.log.json(input)) }), ...(call && { call: call.id }) };
    },
    async cancel(id) {
      const run = going.get(id);
      if (!run && index.isRunning(id)) {
        throw new PlugyardError('NOT_ALLOWED', `The run ${id} belongs to another process.`, {
          hint: 'Interrupt the program that started it.',
        });
      }
      run?.stop.abort();
      await run?.ended;
      return get(id);
    },
  };
}
