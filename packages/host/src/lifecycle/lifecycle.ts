import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  deferred,
  type ErrorCode,
  type ErrorInfo,
  PlugyardError,
  toErrorInfo,
  type ToolResult,
  untilAborted,
  withDeadline,
} from '@plugyard/core';
import type { Configuration, Configurations } from '../instances/configuration.js';
import { type Charge, chargeCrash, chargeError, FAILURE_BUDGET, type Failures } from '../instances/failure-budget.js';
import { type Instance, isResident } from '../instances/instance.js';
import type { Events } from '../log/events.js';
import type { PluginLog } from '../log/plugin-log.js';
import { maskError } from '../settings/masks.js';
import type { Home } from '../store/home.js';
import type { Workspace } from '../store/workspace.js';
import { type IdleDeps, IdleTimers } from './idle-timers.js';
import { needsOwner, type Problems } from './problems.js';
import type { Run, RunRequest } from './run.js';
import { type RunStatus, Supervisor } from './supervisor.js';

/** Failures to start that are the plugin's own. A missing jail, key or setting is not. */
const CRASH_CODES = new Set<ErrorCode>(['PLUGIN_CRASHED', 'START_FAILED', 'COMMAND_NOT_FOUND', 'TIMED_OUT']);

/** Failures to start that say nothing about the instance. */
const PASSING_CODES = new Set<ErrorCode>(['CANCELLED', 'PLUGIN_STOPPED', 'BUSY']);

const RESIDENTS_LOCK = '.residents';
const SLOW_START_MS = 500;

interface Deps extends IdleDeps {
  configurations: Configurations;
  problems: Problems;
  pluginLog: PluginLog;
  home: Home;
  workspace: Workspace;
  events: Events;
  startRun: (request: RunRequest) => Promise<Run>;
}

/** The instances that run in this process, each under its supervisor, and their failure budgets. */
export class Lifecycle {
  readonly #deps: Deps;
  readonly #supervisors = new Map<string, Supervisor>();
  readonly #pauses = new Map<string, Promise<void>>();
  readonly #idleTimers: IdleTimers;
  #keepsResidents = false;
  #isClosed = false;

  constructor(deps: Deps) {
    this.#deps = deps;
    this.#idleTimers = new IdleTimers(deps, (id) => {
      void this.#supervisor(id).retire();
      deps.pluginLog.add(id, 'info', 'It was idle, so it was stopped. The next call starts it.');
    });
  }

  /** Whether this host stays up, and keeps the residents. */
  get isServing(): boolean {
    return this.#keepsResidents;
  }

  statusOf(id: string): RunStatus {
    return this.#supervisors.get(id)?.status ?? 'stopped';
  }

  runOf(id: string): Run | undefined {
    return this.#supervisors.get(id)?.run;
  }

  /** The instance's run, started if need be. The caller must `leave` it. `maxAgeMs` is that of `Database.revision`. */
  enter(id: string, signal?: AbortSignal, maxAgeMs?: number): Promise<Run> {
    return this.#supervisor(id).enter(signal, maxAgeMs);
  }

  /** Starts the instance if it is not running, and resolves with the reason if it cannot. */
  async start(id: string): Promise<ErrorInfo | undefined> {
    try {
      (await this.enter(id)).leave();
      return undefined;
    } catch (error) {
      return toErrorInfo(error);
    }
  }

  /** From now on, plugins that have work of their own are kept running, by this process and no other. */
  keepResidents(): void {
    const { workspace, home, report } = this.#deps;
    if (this.#keepsResidents) return;
    if (!workspace.claim(RESIDENTS_LOCK)) {
      throw new PlugyardError('ALREADY_EXISTS', `Another host is already serving ${home.root}.`, {
        hint: 'Give this one another home, or stop that one first.',
        remedy: { action: 'stop-daemon' },
      });
    }
    this.#keepsResidents = true;
    this.#startResidents().catch(report);
  }

  /** Checks that the instance can start, without counting a failure against it. Resolves with the reason if not. */
  async verify(id: string, signal: AbortSignal): Promise<ErrorInfo | undefined> {
    let config: Configuration | undefined;
    try {
      config = await this.#configure(id);
      const current = this.runOf(id);
      if (current?.config.fingerprint === config.fingerprint && !current.isTurnedAway) return undefined;
      await this.#supervisor(id).retire();
      const run = await this.#noteStart(config, signal, this.trialStart(config, signal));
      await (isResident(config.instance) ? this.adopt(run) : run.stop());
      return undefined;
    } catch (error) {
      return config && this.#isOutdated(config) ? this.verify(id, signal) : toErrorInfo(error);
    }
  }

  /** Starts a run outside any supervisor. A failure is not counted against the instance. Stop it or `adopt` it. */
  async trialStart(config: Configuration, signal: AbortSignal): Promise<Run> {
    const run = await this.#launch(config, signal);
    const problem = await run.plugin.selfCheck?.().catch(toErrorInfo);
    if (!problem) return run;
    await run.stop();
    throw PlugyardError.from(config.masks.message.json(problem));
  }

  async adopt(run: Run): Promise<void> {
    if (this.#isClosed) return run.stop();
    this.#supervisor(run.config.instance.id).adopt(run);
  }

  /** Restarts or stops the instance as its stored state now requires. Calls in flight finish on the old run. */
  async sync(id: string): Promise<void> {
    const supervisor = this.#supervisor(id);
    const wasUp = supervisor.status !== 'stopped';
    const config = wasUp || this.#keepsResidents ? await this.#configure(id).catch(() => undefined) : undefined;
    if (config && isResident(config.instance)) await this.start(id);
    else if (!config || config.fingerprint !== supervisor.run?.config.fingerprint) await supervisor.retire();
    this.#changed(id);
  }

  /** `sync`, for a caller that stops waiting when it is cancelled. A start that hangs then goes on without it. */
  async syncUntil(id: string, signal: AbortSignal): Promise<void> {
    await untilAborted(this.sync(id), signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
  }

  /** For a change that any instance may depend on. */
  async syncAll(): Promise<void> {
    await Promise.all([...this.#supervisors.keys()].map((id) => this.sync(id)));
  }

  /** Stops the instance, and lets nothing start it until the returned function is called. Calls wait meanwhile. */
  async pause(id: string): Promise<() => void> {
    const resumed = deferred();
    this.#pauses.set(id, resumed.promise);
    await this.stop(id);
    return () => {
      this.#pauses.delete(id);
      resumed.resolve();
    };
  }

  stop(id: string): Promise<void> {
    return this.#supervisor(id).stop();
  }

  /** Takes note of what a call's result says about the plugin's health. `sentAt` is by `performance.now()`. */
  noteOutcome(run: Run, instance: Instance, result: ToolResult, sentAt: number): void {
    if (instance.package.traits.perCall) return;
    if (result.ok || result.error.code === 'TOOL_FAILED') {
      run.timeouts.inARow = 0;
      if (run.isTurnedAway) this.#setProblem(instance, undefined);
      run.isTurnedAway = false;
      if (instance.failures.errors > 0)
        this.#deps.registry.charge(instance.id, (before) => ({ failures: { ...before, errors: 0 } }));
    } else if (result.error.code === 'TIMED_OUT') {
      this.#deps.pluginLog.add(instance.id, 'error', run.config.masks.log.text(result.error.message));
      this.#noteTimeout(run, sentAt);
    } else if (needsOwner(result.error)) {
      run.isTurnedAway = true;
      this.#setProblem(run.config.instance, maskError(result.error, run.config.masks.message));
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#supervisors.values()].map((supervisor) => supervisor.stop()));
  }

  /** Starts a few at a time, so that the host stays responsive, and does not wait long for a slow one. */
  async #startResidents(): Promise<void> {
    await nextTurn();
    if (this.#isClosed) return;
    const queue = this.#deps.registry
      .all()
      .filter((instance) => isResident(instance) && !instance.disabled)
      .values();
    const startEach = async (): Promise<void> => {
      for (const { id } of queue)
        if (!this.#isClosed) await withDeadline(this.start(id), SLOW_START_MS, () => undefined);
    };
    await Promise.all(Array.from({ length: availableParallelism() }, startEach));
  }

  #supervisor(id: string): Supervisor {
    const { clock } = this.#deps;
    let supervisor = this.#supervisors.get(id);
    if (!supervisor) {
      supervisor = new Supervisor({
        clock,
        configure: (maxAgeMs) => this.#configure(id, maxAgeMs),
        launch: (config, signal) => this.#noteStart(config, signal, this.#launch(config, signal)),
        isOutdated: (config) => this.#isOutdated(config),
        onCrash: (config, error) => this.#crash(config, error),
        onChange: () => this.#changed(id),
      });
      this.#supervisors.set(id, supervisor);
    }
    return supervisor;
  }

  #changed(id: string): void {
    this.#idleTimers.watch(id, this.runOf(id));
    this.#deps.events.emit({ type: 'changed', instance: id });
  }

  #launch(config: Configuration, signal: AbortSignal): Promise<Run> {
    return this.#deps.startRun({ config, signal, onFault: (error) => this.#fault(config, error) });
  }

  /** Records how a start of the current version ends, for the instance's status. */
  async #noteStart({ instance }: Configuration, signal: AbortSignal, starting: Promise<Run>): Promise<Run> {
    try {
      const run = await starting;
      // A script's start runs nothing, and so says nothing of its sign-in.
      const isSignedOut =
        instance.package.traits.perCall && this.#deps.problems.of(instance)?.error.code === 'NEEDS_SIGN_IN';
      if (!isSignedOut) this.#setProblem(instance, undefined);
      return run;
    } catch (error) {
      const info = toErrorInfo(error);
      if (!signal.aborted && !PASSING_CODES.has(info.code)) this.#setProblem(instance, info);
      throw error;
    }
  }

  #setProblem(instance: Instance, error: ErrorInfo | undefined): void {
    const { problems, report } = this.#deps;
    try {
      if (error) problems.note(instance, error);
      else problems.clear(instance);
    } catch (failure) {
      report(failure);
    }
  }

  /**
   * A timeout may be the caller's doing, so it never turns a plugin off. Calls that time out together count once, and
   * a run that answers nothing for several rounds is taken for stuck, and replaced.
   */
  #noteTimeout(run: Run, sentAt: number): void {
    const { id } = run.config.instance;
    if (sentAt < run.timeouts.lastAt) return;
    run.timeouts = { inARow: run.timeouts.inARow + 1, lastAt: performance.now() };
    if (run.timeouts.inARow < FAILURE_BUDGET.timeoutsInARow || this.runOf(id) !== run) return;
    this.#deps.pluginLog.add(id, 'warn', `${run.timeouts.inARow} calls in a row timed out, so it is started anew.`);
    this.#supervisor(id)
      .retire()
      .then(() => (isResident(run.config.instance) ? this.start(id) : undefined))
      .catch(this.#deps.report);
  }

  #isOutdated({ instance }: Configuration): boolean {
    return this.#deps.registry.find(instance.id)?.package.folder !== instance.package.folder;
  }

  async #configure(id: string, maxAgeMs?: number): Promise<Configuration> {
    if (this.#pauses.has(id)) await this.#pauses.get(id);
    const config = await this.#deps.configurations.of(this.#deps.registry.get(id, maxAgeMs));
    if (this.#isClosed) throw new PlugyardError('PLUGIN_STOPPED', 'The host is closing.');
    if (config.blocker) throw config.blocker;
    return config;
  }

  /** Says whether to restart it. A script has no process to restart, and an unreachable remote server has not crashed. */
  #crash(config: Configuration, cause: ErrorInfo): boolean {
    const error = maskError(cause, config.masks.log);
    const { perCall, address } = config.instance.package.traits;
    this.#deps.pluginLog.add(config.instance.id, 'error', error.message);
    // A channel that another process has is taken over when that process releases it.
    if (error.code === 'BUSY') return this.#keepsResidents;
    if (perCall || address !== undefined || !CRASH_CODES.has(error.code)) return false;
    return this.#charge(config, (before) => chargeCrash(before, error, this.#deps.clock.now()));
  }

  #fault(config: Configuration, cause: ErrorInfo): void {
    const error = maskError(cause, config.masks.log);
    this.#deps.pluginLog.add(config.instance.id, 'error', error.message);
    this.#charge(config, (before) => chargeError(before, error));
  }

  /** Says whether the instance may still run. Failures of an old or a trial version do not count against the current one. */
  #charge({ instance }: Configuration, charge: (before: Failures) => Charge): boolean {
    const { registry, events, report } = this.#deps;
    try {
      const current = registry.find(instance.id);
      if (current?.package.folder !== instance.package.folder || current.disabled) return false;
      if (!registry.charge(instance.id, charge)) return true;
      void this.stop(instance.id);
      events.emit({ type: 'changed', instance: instance.id });
    } catch (error) {
      report(error);
    }
    return false;
  }
}
