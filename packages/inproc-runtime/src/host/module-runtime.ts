import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Launch, PlugyardError, type RunningPlugin, type Runtime, toErrorInfo } from '@plugyard/core';
import { isTimeout } from '../wire/peer.js';
import type { Setup } from '../wire/protocol.js';
import { RemoteError } from '../wire/thrown.js';
import { Connection } from './connection.js';
import { openContainer } from './container.js';
import { explain } from './explain.js';
import { Inbox } from './inbox.js';
import { runningModule } from './running-module.js';

const IMPORT_MS = 10_000;
const ACTIVATE_MS = 15_000;
const MOVE_TIME_MS = 60_000;

/** Freezes the plugin's `Date` and `ctx.timers`, for a test to advance. */
export interface ManualTime {
  /** Epoch milliseconds. */
  now(): number;
  /** `moveTo` resolves when the timers that fell due have run. Returns the function that unsubscribes. */
  subscribe(moveTo: (time: number) => Promise<unknown>): () => void;
}

export interface ModuleLaunch extends Launch {
  manualTime?: ManualTime;
}

/** Runs a plugin whose runtime is a `module`, in a thread or a process of its own. */
export const moduleRuntime: Runtime = { start };

async function start(launch: ModuleLaunch, signal: AbortSignal): Promise<RunningPlugin> {
  const { runtime } = launch.plugin;
  if (runtime.kind !== 'module') throw new PlugyardError('INTERNAL', `${launch.plugin.id} is not a module plugin.`);

  const inbox = new Inbox(launch);
  const container = await openContainer(launch, (level, line) => inbox.log(level, line)).catch((error: unknown) => {
    throw PlugyardError.from(toErrorInfo(error, 'START_FAILED'));
  });
  const connection = new Connection(launch, container, inbox);

  const startError = (error: unknown, step: string, limitMs: number): PlugyardError => {
    if (signal.aborted) return new PlugyardError('CANCELLED', 'The start was cancelled.');
    if (error instanceof RemoteError) {
      return PlugyardError.from(explain('START_FAILED', `${step} failed`, error, launch.plugin));
    }
    if (!isTimeout(error)) return new PlugyardError('START_FAILED', `${step} failed: ${toErrorInfo(error).message}`);
    return new PlugyardError('START_FAILED', `${step} did not finish in ${limitMs / 1000} s.`, {
      hint: 'Leave slow work to a tool or to ctx.timers, and look for a loop that never ends.',
    });
  };

  try {
    await connection.request('load', setupFor(launch, runtime.entry), { signal, timeoutMs: IMPORT_MS });
  } catch (error) {
    await connection.kill();
    throw startError(error, `Loading ${runtime.entry}`, IMPORT_MS);
  }
  try {
    await connection.request('activate', null, { signal, timeoutMs: ACTIVATE_MS });
  } catch (error) {
    await connection.stop();
    throw startError(error, '`activate`', ACTIVATE_MS);
  }
  inbox.isActive = true;
  const unsubscribe = launch.manualTime?.subscribe((to) =>
    connection.request('moveTime', { to }, { timeoutMs: MOVE_TIME_MS }),
  );
  void connection.ended.then(unsubscribe);
  return runningModule(launch.plugin, connection, inbox);
}

function setupFor({ plugin, packageDir, dataDir, settings, secrets, manualTime }: ModuleLaunch, entry: string): Setup {
  return {
    plugin: { id: plugin.id, version: plugin.version, dataDir },
    packageUrl: pathToFileURL(packageDir + sep).href,
    entryUrl: pathToFileURL(join(packageDir, entry)).href,
    declared: { tools: plugin.tools.map(({ name }) => name), commands: plugin.commands.map(({ name }) => name) },
    settings,
    secrets,
    frozenAt: manualTime?.now(),
  };
}
