import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  deferred,
  type ErrorCode,
  type ErrorInfo,
  lazy,
  PlugyardError,
  type ToolResult,
  toErrorInfo,
  withDeadline,
} from '@plugyard/core';
import type { ToolLists } from '../calls/tool-lists.js';
import type { Context } from '../context.js';
import type { Configuration, Configurations } from '../settings/configuration.js';
import { maskError } from '../settings/masks.js';
import type { Channels } from './channels.js';
import type { Confinement } from './confinement.js';
import { type Charge, chargeCrash, chargeError, type Failures } from './failure-budget.js';
import { type Instance, isResident } from './instance.js';
import type { PluginLog } from './plugin-log.js';
import type { Registry } from './registry.js';
import type { Run } from './run.js';
import { createRuntimes, type Runtimes } from './runtimes.js';
import { type RunStatus, Supervisor } from './supervisor.js';

/** Failures to start that are the plugin's own. A missing jail, key or setting is not. */
const CRASH_CODES = new Set<ErrorCode>(['PLUGIN_CRASHED', 'START_FAILED', 'COMMAND_NOT_FOUND', 'TIMED_OUT']);

const RESIDENTS_LOCK = '.residents';
const SLOW_START_MS = 500;

export interface FleetParts {
  context: Context;
  registry: Registry;
  configurations: Configurations;
  confinement: Confinement;
  channels: Channels;
  toolLists: ToolLists;
  log: PluginLog;
}

/** The instances that run in this process, each under its supervisor, and the failure budget that they answer to. */
export class Fleet {
  readonly #parts: FleetParts;
  readonly #runtimes: () => Runtimes;
  readonly #supervisors = new Map<string, Supervisor>();
  readonly #pauses = new Map<string, Promise<void>>();
  #keepsResidents = false;
  #isClosed = false;

  constructor(parts: FleetParts) {
    this.#parts = parts;
    this.#runtimes = lazy(() => createRuntimes(parts.context));
  }

  statusOf(id: string): RunStatus {
    return this.#supervisors.get(id)?.status ?? 'stopped';
  }

  runOf(id: string): Run | undefined {
    return this.#supervisors.get(id)?.run;
  }

  /** The instance's run, started if need be. The caller must `leave` it. */
  enter(id: string, signal?: AbortSignal): Promise<Run> {
    return this.#supervisor(id).enter(signal);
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
    const { workspace, home, report } = this.#parts.context;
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

  /** Starts the instance afresh to see whether it can, at no cost to its budget. Resolves with the reason if not. */
  async verify(id: string, signal: AbortSignal): Promise<ErrorInfo | undefined> {
    try {
      const config = await this.#configure(id);
      if (this.runOf(id)?.config.fingerprint === config.fingerprint) return undefined;
      await this.#supervisor(id).retire();
      const run = await this.tryOut(config, signal);
      await (isResident(config.instance.plugin) ? this.adopt(run) : run.stop());
      return undefined;
    } catch (error) {
      return toErrorInfo(error);
    }
  }

  /** A run that no supervisor knows of, and whose failure to start is not charged. Stop it or `adopt` it. */
  async tryOut(config: Configuration, signal: AbortSignal): Promise<Run> {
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

  /** Brings what runs into line with the store, after a change to the instance. Calls in flight finish as they began. */
  async sync(id: string): Promise<void> {
    const supervisor = this.#supervisor(id);
    const wasUp = supervisor.status !== 'stopped';
    const config = wasUp || this.#keepsResidents ? await this.#configure(id).catch(() => undefined) : undefined;
    if (config && isResident(config.instance.plugin)) await this.start(id);
    else if (!config || config.fingerprint !== supervisor.run?.config.fingerprint) await supervisor.retire();
    this.#parts.context.events.emit({ type: 'changed', instance: id });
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

  /** A timeout counts against a plugin that keeps running, and any answer shows that it is well. */
  noteOutcome(run: Run, instance: Instance, result: ToolResult): void {
    if (instance.plugin.runtime.kind === 'script') return;
    if (!result.ok && result.error.code === 'TIMED_OUT') {
      this.#fault(run.config, result.error);
    } else if (instance.failures.errors > 0 && (result.ok || result.error.code === 'TOOL_FAILED')) {
      this.#parts.registry.charge(instance.id, (before) => ({ failures: { ...before, errors: 0 } }));
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#supervisors.values()].map((supervisor) => supervisor.stop()));
  }

  /** A few at a time, so that the host answers meanwhile, but no slow one holds up those behind it for long. */
  async #startResidents(): Promise<void> {
    await nextTurn();
    if (this.#isClosed) return;
    const queue = this.#parts.registry
      .all()
      .filter(({ plugin, disabled }) => isResident(plugin) && !disabled)
      .values();
    const startEach = async (): Promise<void> => {
      for (const { id } of queue)
        if (!this.#isClosed) await withDeadline(this.start(id), SLOW_START_MS, () => undefined);
    };
    await Promise.all(Array.from({ length: availableParallelism() }, startEach));
  }

  #supervisor(id: string): Supervisor {
    const { clock, events } = this.#parts.context;
    let supervisor = this.#supervisors.get(id);
    if (!supervisor) {
      supervisor = new Supervisor({
        clock,
        configure: () => this.#configure(id),
        launch: (config, signal) => this.#launch(config, signal),
        onCrash: (config, error) => this.#crash(config, error),
        onChange: () => events.emit({ type: 'changed', instance: id }),
      });
      this.#supervisors.set(id, supervisor);
    }
    return supervisor;
  }

  async #launch(config: Configuration, signal: AbortSignal): Promise<Run> {
    const { launch } = await import('./launcher.js');
    const onFault = (of: Configuration, error: ErrorInfo): void => this.#fault(of, error);
    return launch(config, { ...this.#parts, runtimes: this.#runtimes(), onFault }, signal);
  }

  async #configure(id: string): Promise<Configuration> {
    if (this.#pauses.has(id)) await this.#pauses.get(id);
    const config = await this.#parts.configurations.of(this.#parts.registry.get(id));
    if (this.#isClosed) throw new PlugyardError('PLUGIN_STOPPED', 'The host is closing.');
    if (config.obstacle) throw config.obstacle;
    return config;
  }

  /** A script has no process to restart, and a remote server that is away, as on a train, is not to blame. */
  #crash(config: Configuration, cause: ErrorInfo): boolean {
    const error = maskError(cause, config.masks.log);
    const { kind } = config.instance.plugin.runtime;
    this.#parts.log.add(config.instance.id, 'error', error.message);
    // A channel that another process has is taken over when that lets go of it.
    if (error.code === 'BUSY') return this.#keepsResidents;
    if (kind === 'script' || kind === 'mcp-http' || !CRASH_CODES.has(error.code)) return false;
    return this.#charge(config, (before) => chargeCrash(before, error, this.#parts.context.clock.now()));
  }

  #fault(config: Configuration, cause: ErrorInfo): void {
    const error = maskError(cause, config.masks.log);
    this.#parts.log.add(config.instance.id, 'error', error.message);
    this.#charge(config, (before) => chargeError(before, error));
  }

  /** Says whether the instance may still run. What an outgoing or untried version does is not charged to the current one. */
  #charge({ instance }: Configuration, charge: (before: Failures) => Charge): boolean {
    const { registry, context } = this.#parts;
    try {
      const current = registry.find(instance.id);
      if (current?.package.folder !== instance.package.folder || current.disabled) return false;
      if (!registry.charge(instance.id, charge)) return true;
      void this.stop(instance.id);
      context.events.emit({ type: 'changed', instance: instance.id });
    } catch (error) {
      context.report(error);
    }
    return false;
  }
}
