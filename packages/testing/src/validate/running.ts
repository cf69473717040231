import { setTimeout as sleep } from 'node:timers/promises';
import type { ErrorInfo, Finding, Plugin, SettingValues } from '@plugyard/core';
import type { Host, PluginInfo } from '@plugyard/host';
import { CURRENT_PLATFORM } from '@plugyard/manifest-schema';
import { setUpWithPlaceholders } from '../placeholders.js';
import { type Check, failed, judge, type Problem, passed, skipped } from './check.js';
import { checkCommands, checkSchemas, checkTools } from './offers.js';
import { judgeFailedStart } from './start-failure.js';

/** How long a started plugin is watched for an error, and how many such rounds a late registration may take. */
const WATCH_MS = 100;
const MAX_WATCH_ROUNDS = 20;

/** What two starts and stops showed. */
interface Trial {
  info: PluginInfo;
  secondStart: ErrorInfo | undefined;
  findings: Finding[];
  errors: Problem[];
}

type Judge = (name: string, trial: Trial) => Check;

/** The checks that need a started plugin, and apply to this one. */
function checksFor({ runtime: { kind }, commands }: Plugin): [name: string, make: Judge][] {
  const checks: Record<string, Judge | false> = {
    tools: (name, { info }) => checkTools(name, info),
    schemas: (name, { info }) => checkSchemas(name, info),
    commands: commands.length > 0 && ((name, { info }) => checkCommands(name, info)),
    'restart (hot plug)': kind !== 'script' && judgeRestart,
    'clean up':
      kind === 'module' && ((name, trial) => judge(name, findingsOf(trial, 'left-running', 'cleanup-failed'))),
    stdout: kind === 'mcp-stdio' && ((name, trial) => judge(name, findingsOf(trial, 'stdout-noise'))),
    'errors while running':
      kind !== 'script' && ((name, trial) => judge(name, [...trial.errors, ...findingsOf(trial, 'protocol')])),
  };
  return Object.entries(checks).filter((check): check is [string, Judge] => check[1] !== false);
}

export function runsHere({ requires }: Plugin): boolean {
  return requires.platforms?.includes(CURRENT_PLATFORM) ?? true;
}

/** Starts and stops the installed plugin twice. It calls no tool and no command. */
export async function checkRunning(
  host: Host,
  plugin: Plugin,
  { settings, signal }: { settings: SettingValues; signal: AbortSignal | undefined },
): Promise<Check[]> {
  const { id, runtime } = plugin;
  const startName = runtime.kind === 'script' ? 'entry' : 'start';
  const checks = checksFor(plugin);
  const endWith = (start: Check): Check[] => [
    start,
    ...checks.map(([name]) => skipped(name, 'The plugin did not start.')),
  ];
  if (!runsHere(plugin)) return endWith(skipped(startName, `It does not run on ${CURRENT_PLATFORM}.`));

  const placeholders = await setUpWithPlaceholders(host, plugin, settings);
  const unknownPart = runtime.kind === 'mcp-http' && placeholders.find((key) => runtime.url.includes(`\${${key}}`));
  if (unknownPart) {
    return endWith(skipped(startName, `Its address needs ${unknownPart}.`, `Pass --set ${unknownPart}=VALUE.`));
  }

  const findings: Finding[] = [];
  const errors: Problem[] = [];
  host.subscribe((event) => {
    if (event.type === 'finding') findings.push(event.finding);
    if (event.type === 'log' && event.entry.level === 'error') errors.push({ message: event.entry.message });
  });
  const { problem } = await host.plugins.enable(id, { signal });
  if (problem) return endWith(judgeFailedStart(startName, problem, plugin, placeholders));
  const info = await watch(host, id, signal);
  await host.plugins.disable(id);
  const secondStart = runtime.kind === 'script' ? undefined : (await host.plugins.enable(id, { signal })).problem;
  await host.plugins.disable(id);
  const trial = { info, secondStart, findings, errors };
  return [judgeStart(startName, info, placeholders), ...checks.map(([name, make]) => make(name, trial))];
}

/** Lets a plugin that keeps running show its first errors, and register what it registers late. */
async function watch(host: Host, id: string, signal: AbortSignal | undefined): Promise<PluginInfo> {
  let info = await host.plugins.info(id);
  for (let round = 0; round < MAX_WATCH_ROUNDS && info.status === 'running'; round++) {
    await sleep(WATCH_MS, undefined, { signal });
    info = await host.plugins.info(id);
    if (info.missingCommands.length === 0 && info.toolProblems.every(({ kind }) => kind !== 'missing')) break;
  }
  return info;
}

function judgeStart(name: string, { permissions, refusals }: PluginInfo, placeholders: string[]): Check {
  const { jailProblem } = permissions.enforced;
  const noJail = jailProblem && {
    message: `It ran with no jail, so any use of undeclared files or hosts was not detected. ${jailProblem.cause}`,
    hint: jailProblem.cure,
  };
  const warnings = [...refusals, ...(noJail ? [noJail] : [])];
  if (warnings.length > 0) return judge(name, [], warnings);
  return passed(name, placeholders.length > 0 ? `With placeholders for ${placeholders.join(', ')}.` : undefined);
}

function judgeRestart(name: string, { secondStart }: Trial): Check {
  if (!secondStart) return passed(name);
  return failed(name, { ...secondStart, message: `The second start failed. ${secondStart.message}` });
}

function findingsOf({ findings }: Trial, ...rules: Finding['rule'][]): Finding[] {
  return findings.filter(({ rule }) => rules.includes(rule));
}
