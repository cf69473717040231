import { type JsonObject, parseJson, PlugyardError, quote, stringifyJson } from '@plugyard/core';
import { convert, describeTypes, hasType, typeOf } from '../json-types.js';
import { suggest } from '../suggest.js';
import type { Workflow } from '../workflow.js';
import { Execution } from './execution.js';
import type { ResumeOptions, Run, RunOptions } from './types.js';

/**
 * Runs a checked workflow, and resolves when no call is left in flight. A failed node or a cancel is the run's
 * `status`. It rejects with `INPUT_INVALID` before anything is stored, or with what the store or `onEvent` threw.
 */
export async function runWorkflow(workflow: Workflow, options: RunOptions): Promise<Run> {
  const run: Run = {
    id: options.id ?? crypto.randomUUID().slice(-12),
    createdAt: new Date().toISOString(),
    workflow,
    inputs: fillInputs(workflow, parseJson<JsonObject>(stringifyJson(options.inputs ?? {}))),
    status: 'running',
    nodes: [],
  };
  const execution = new Execution(run, options);
  await options.store.create(run);
  return execution.toEnd();
}

/**
 * Resumes a stored run, calling only the nodes that have not succeeded. No other process may be running it.
 * Rejects with `NOT_FOUND`, or with `CONSENT_REQUIRED` when it would need `repeatInterrupted`.
 */
export async function resumeWorkflow(runId: string, options: ResumeOptions): Promise<Run> {
  const stored = await options.store.load(runId);
  if (!stored) {
    throw new PlugyardError('NOT_FOUND', `There is no run ${quote(runId)}.`, {
      hint: 'Take its id from the list of runs.',
    });
  }
  if (!options.repeatInterrupted) refuseUnknownOutcomes(stored);
  const execution = new Execution({ ...stored, status: 'running' }, options);
  await options.store.saveStatus(runId, 'running');
  return execution.toEnd();
}

function fillInputs({ inputs: defaults }: Workflow, given: JsonObject): JsonObject {
  const values = new Map(Object.entries(defaults));
  const faults: string[] = [];
  for (const [key, value] of Object.entries(given)) {
    const fallback = values.get(key);
    const types = fallback === undefined || fallback === null ? [] : [typeOf(fallback)];
    const converted = convert(value, types);
    if (fallback === undefined) faults.push(`There is no input ${quote(key)}. ${suggest(key, Object.keys(defaults))}`);
    else if (hasType(converted, types)) values.set(key, converted);
    else faults.push(`The input ${quote(key)} must be ${describeTypes(types)}, like its default.`);
  }
  for (const [key, value] of values) if (value === null) faults.push(`The input ${quote(key)} needs a value.`);
  if (faults.length > 0) throw new PlugyardError('INPUT_INVALID', faults.join(' '), { hint: 'Nothing was run.' });
  return Object.fromEntries(values);
}

function refuseUnknownOutcomes({ workflow, nodes }: Run): void {
  const cutShort = new Set(
    nodes.filter(({ status }) => status === 'running' || status === 'interrupted').map(({ id }) => id),
  );
  const unknown = workflow.nodes.filter(({ id, readOnly }) => cutShort.has(id) && !readOnly);
  if (unknown.length === 0) return;
  const names = unknown.map(({ id, tool }) => `${id} (${tool})`).join(', ');
  throw new PlugyardError(
    'CONSENT_REQUIRED',
    `The run was interrupted during ${names}, which may already have taken effect.`,
    {
      hint: 'Check whether it did. If a second call does no harm, resume and choose to repeat interrupted nodes.',
    },
  );
}
