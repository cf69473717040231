import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type ErrorInfo,
  PlugyardError,
  type RunningPlugin,
  type RunObserver,
  Scope,
  toErrorInfo,
} from '@plugyard/core';
import { type Assignment, Database, openHome, removeFolder, Workspace } from '@plugyard/host/remote';
import { createRuntimes, type PreparedLaunch, prepareLaunch } from '@plugyard/launch';
import { loadManifest } from '@plugyard/manifest-schema';
import { probeJail } from '@plugyard/process-sandbox';
import type { RunNote } from '../wire/messages.js';

/** One start of an instance on this machine. */
export interface Run extends Pick<PreparedLaunch, 'launch' | 'watchCall'> {
  plugin: RunningPlugin;
  stop(): Promise<void>;
}

/** Starts plugins for calls that have passed the daemon's pipeline. The daemon masks all that they give. */
export interface Runner {
  /** A package must lie here, in a folder that is named by its digest, before it is started. */
  packagesDir: string;
  workspace: Workspace;
  start(assignment: Assignment, onNote: (note: RunNote) => void, signal: AbortSignal): Promise<Run>;
  purge(instance: string): Promise<void>;
  /** Stop the runs first. */
  close(): Promise<void>;
}

/** Rejects where there is no jail: an owner's consent to do without one is for the machine that it was given on. */
export async function openRunner(path: string, env: Record<string, string | undefined>): Promise<Runner> {
  const jail = await probeJail({ searchPath: env.PATH });
  if (!jail.available)
    throw new PlugyardError('SANDBOX_UNAVAILABLE', `A worker needs the jail. ${jail.cause}`, { hint: jail.cure });
  const home = openHome(path);
  const database = new Database(home);
  const workspace = new Workspace(home.tmp, database);
  const runtimes = createRuntimes({ env });
  const keysDir = join(home.root, 'data-keys');
  mkdirSync(keysDir, { recursive: true });

  /** The folders are gone when this returns, and their files when it resolves. */
  async function purge(instance: string): Promise<void> {
    const { data, cache } = home.foldersOf(instance);
    const bin = workspace.makeFolder('purged');
    for (const [name, dir] of Object.entries({ data, cache })) if (existsSync(dir)) renameSync(dir, join(bin, name));
    await removeFolder(bin);
  }

  /** For a purge that happened while this worker was away. */
  async function purgeIfStale({ instance, dataKey }: Assignment): Promise<void> {
    const keyFile = join(keysDir, instance);
    if (dataKey === (existsSync(keyFile) ? readFileSync(keyFile, 'utf8') : '')) return;
    const removal = purge(instance);
    writeFileSync(keyFile, dataKey);
    await removal;
  }

  const start: Runner['start'] = async (assignment, onNote, signal) => {
    const scope = new Scope();
    let explain = (error: ErrorInfo): ErrorInfo => error;
    try {
      await purgeIfStale(assignment);
      scope.defer(workspace.hold(assignment.digest));
      const scratch = workspace.makeFolder('run');
      scope.defer(() => removeFolder(scratch));
      const packageDir = join(home.packages, assignment.digest);
      // The manifest is read here, since it may name another program for this machine's platform.
      const { plugin } = await loadManifest(packageDir, { locale: assignment.locale });
      const { launch, watchRefusals, watchCall } = await prepareLaunch(
        {
          ...assignment,
          plugin,
          traits: runtimes.traitsOf(plugin.runtime),
          folders: { ...home.foldersOf(assignment.instance), package: packageDir, scratch },
          hostEnv: env,
          isJailed: true,
          isolation: 'process',
          observer: observerFor(onNote),
          onRefusal: (refusal) => onNote({ kind: 'refusal', refusal }),
        },
        scope,
      );
      explain = watchRefusals();
      const running = await (await runtimes.load(plugin.runtime)).start(launch, signal);
      scope.defer(() => running.stop());
      return { plugin: running, launch, watchCall, stop: () => scope.close() };
    } catch (error) {
      await scope.close();
      throw PlugyardError.from(explain(toErrorInfo(error, 'START_FAILED')));
    }
  };

  async function close(): Promise<void> {
    await workspace.close();
    database.close();
  }
  return { packagesDir: home.packages, workspace, start, purge, close };
}

function observerFor(onNote: (note: RunNote) => void): RunObserver {
  return {
    log: (level, message, data) =>
      onNote({ kind: 'log', level, message: data ? `${message} ${JSON.stringify(data)}` : message }),
    lint: ({ message }) => onNote({ kind: 'log', level: 'warn', message }),
    fault: (error) => onNote({ kind: 'fault', error }),
    changed() {},
  };
}
