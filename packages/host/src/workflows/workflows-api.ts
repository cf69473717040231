import { randomBytes } from 'node:crypto';
import {
  abortWith,
  type Caller,
  type JsonObject,
  lazy,
  PlugyardError,
  type Tools,
  withoutExactNumbers,
} from '@plugyard/core';
import type { Run, RunEvent, RunOptions, Workflow } from '@plugyard/workflow';
import type { CallTool } from '../calls/pipeline.js';
import { guarded, type ReportError } from '../log/events.js';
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
  get(runId: string): Promise<Run>;
}

const CALLER: Caller = { role: 'owner', name: 'workflow', exactNumbers: true };
const engine = lazy(() => import('@plugyard/workflow'));

interface Deps extends RunStoreDeps {
  callTool: CallTool;
  closing: AbortSignal;
  report: ReportError;
}

export function workflowsApi(deps: Deps, tools: Tools): WorkflowsApi {
  const { registry, configurations, callTool, closing, report } = deps;
  const index = new RunIndex(deps);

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
    const call: Tools['call'] = (name, input, caller = CALLER) => callTool(name, input, caller, masks);
    index.claim(id);
    const stop = new AbortController();
    const unlink = abortWith(stop, signal, closing);
    try {
      // Numbers stay numbers from node to node. The caller gets a long one as it does from a call, as a string.
      const tell =
        onEvent && guarded((event: RunEvent) => onEvent(withoutExactNumbers(showEvent(event, masks))), report);
      const run = await work({ id, tools: { call }, store, caller: CALLER, signal: stop.signal, onEvent: tell });
      return withoutExactNumbers(showRun(run, masks));
    } finally {
      unlink();
      index.release(id);
    }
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
    async get(id) {
      const store = await openRunStore(deps);
      const run = store.load(id);
      if (run) return withoutExactNumbers(showRun(run, store.masks));
      throw new PlugyardError('NOT_FOUND', `There is no run ${JSON.stringify(id)}.`, {
        hint: 'Check the list of runs.',
        remedy: { action: 'list', of: 'runs' },
      });
    },
  };
}
