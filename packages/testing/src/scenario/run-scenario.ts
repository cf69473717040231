import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { formatIssue, hasSystemCode, isJsonObject, type JsonObject, toErrorInfo, toFailure } from '@plugyard/core';
import { createMasker } from '@plugyard/secrets-store';
import { type StartOptions, startPlugin, type TestPlugin } from '../test-plugin.js';
import { mapGrantedPaths, mergeGrants } from './grants.js';
import { mismatch } from './match.js';
import { readScenario, type Scenario } from './read-scenario.js';
import { STEPS, type StepContext, withPaths } from './steps.js';

export interface ScenarioResult {
  file: string;
  name: string;
  ok: boolean;
  durationMs: number;
  failure?: ScenarioFailure;
}

export interface ScenarioFailure {
  message: string;
  /** Of the step that failed. */
  line?: number;
  /** `-` for what was expected, `+` for what came. */
  diff?: string;
  /** The end of the plugin's log. */
  log?: string[];
}

export type ScenarioOptions = Pick<StartOptions, 'env' | 'jail' | 'network' | 'settings' | 'grants' | 'signal'>;

const LOG_LINES_SHOWN = 20;

/** The YAML files directly in the plugin's `scenarios` folder, by name. */
export function findScenarios(dir: string): string[] {
  try {
    const names = readdirSync(join(dir, 'scenarios')).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
    return names.sort().map((name) => join(dir, 'scenarios', name));
  } catch (error) {
    if (hasSystemCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}

/** Plays one scenario against the plugin in `dir`, in a home of its own, up to its first failure. Rejects only on a cancel. */
export async function runScenario(dir: string, file: string, options: ScenarioOptions = {}): Promise<ScenarioResult> {
  const startedAt = performance.now();
  let name = file;
  let failure: ScenarioFailure | undefined;
  try {
    const scenario = await readScenario(file);
    name = scenario.name;
    failure = await play(scenario, dir, (path) => resolve(dirname(file), path), options);
  } catch (error) {
    const { message, issues = [], hint } = toErrorInfo(error);
    failure = { message: [message, ...issues.map(formatIssue), hint].filter(Boolean).join('\n') };
  }
  options.signal?.throwIfAborted();
  // What the caller set may be a real key, and a request's address or headers may hold it.
  failure &&= createMasker(Object.values(options.settings ?? {}).map(String), 'message').json(failure);
  return {
    file,
    name,
    ok: !failure,
    durationMs: Math.round(performance.now() - startedAt),
    ...(failure && { failure }),
  };
}

async function play(
  { settings, grants = {}, from, now, fetch = [], steps }: Scenario,
  dir: string,
  pathOf: StepContext['pathOf'],
  options: ScenarioOptions,
): Promise<ScenarioFailure | undefined> {
  const stopsClock = now !== undefined || steps.some(({ kind }) => kind === 'wait');
  await using plugin = await startPlugin(dir, {
    ...options,
    settings: { ...settings, ...options.settings },
    grants: mergeGrants(mapGrantedPaths(grants, pathOf), options.grants),
    from: from && pathOf(from),
    now: stopsClock ? new Date(now ?? Date.now()) : undefined,
    fetch: withPaths(fetch, pathOf),
  });
  for (const [at, { kind, line, fields }] of steps.entries()) {
    options.signal?.throwIfAborted();
    const diff = await playStep(kind, fields, { plugin, pathOf });
    const problem = unansweredRequest(plugin) ?? (diff && 'did not give what was expected.');
    if (!problem) continue;
    const subject = typeof fields[kind] === 'string' ? `${kind} ${fields[kind]}` : kind;
    const log = plugin.logs.slice(-LOG_LINES_SHOWN).map(({ level, message }) => `${level} ${message}`);
    return { message: `Step ${at + 1} (${subject}) ${problem}`, line, diff, log };
  }
  return undefined;
}

/** Resolves with a diff if it fails. A step must succeed, unless it expects `ok: false` or an `error`. */
async function playStep(kind: string, step: JsonObject, context: StepContext): Promise<string | undefined> {
  const definition = STEPS[kind];
  if (!definition) throw new TypeError(`There is no step ${kind}.`);
  const outcome = await definition.run(step as never, context).then((seen) => ({ ok: true, ...seen }), toFailure);
  const stated = isJsonObject(step.expect) ? step.expect : {};
  const expectsFailure = stated.ok === false || Boolean(stated.error);
  const actual = JSON.parse(JSON.stringify(outcome)) as JsonObject;
  if (expectsFailure) return mismatch({ ok: false, ...stated }, actual);
  // `error: null` brings an error that nobody expected into the diff.
  const success: JsonObject = outcome.ok ? { ok: true } : { ok: true, error: null };
  return mismatch({ ...success, ...definition.implies?.(step as never), ...stated }, actual);
}

/** Even if the plugin caught the error: its test would otherwise pass for the wrong reason. */
function unansweredRequest({ requests }: TestPlugin): string | undefined {
  const request = requests.find(({ isUnanswered }) => isUnanswered);
  return request && `found no fixture for ${request.method} ${request.url}. Add one under "fetch".`;
}
