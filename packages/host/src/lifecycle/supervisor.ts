import { type Clock, deferred, type ErrorInfo, PlugyardError, toErrorInfo, untilAborted } from '@plugyard/core';
import type { Configuration } from '../instances/configuration.js';
import { backoffMs, FAILURE_BUDGET } from '../instances/failure-budget.js';
import type { Run } from './run.js';

/** A call waits for a restart that is at most this far off, and otherwise fails at once. */
export const LONGEST_RESTART_WAIT_MS = 5000;

export type RunStatus = 'stopped' | 'starting' | 'running' | 'restarting';

type State =
  | { status: 'stopped' }
  | { status: 'starting'; config: Configuration; settled: Promise<void>; cancel: () => void }
  | { status: 'running'; config: Configuration; run: Run; since: number }
  | {
      status: 'restarting';
      config: Configuration;
      error: ErrorInfo;
      retryAt: number;
      due: Promise<void>;
      cancel: () => void;
    };

export interface SupervisorPorts {
  clock: Clock;
  /** How the instance should run now. Rejects when it should not: it is off, gone, or not set up. */
  configure(maxAgeMs?: number): Promise<Configuration>;
  launch(config: Configuration, signal: AbortSignal): Promise<Run>;
  /** Whether another process has replaced the package meanwhile. It may then have deleted the files too. */
  isOutdated(config: Configuration): boolean;
  /** Counts a crash or a failed start, and says whether to restart automatically. */
  onCrash(config: Configuration, error: ErrorInfo): boolean;
  onChange(): void;
}

/** The life of one instance, for every kind of runtime: start on demand, restart with back-off, replace, stop. */
export class Supervisor {
  readonly #ports: SupervisorPorts;
  /** Starts and runs that have been replaced, and have not ended yet. */
  readonly #leaving = new Map<Promise<unknown>, Run | undefined>();
  #state: State = { status: 'stopped' };
  #attempt = 0;

  constructor(ports: SupervisorPorts) {
    this.#ports = ports;
  }

  get status(): RunStatus {
    return this.#state.status;
  }

  get run(): Run | undefined {
    return this.#state.status === 'running' ? this.#state.run : undefined;
  }

  /** The run for the current configuration, started if need be. The caller must `leave` it. */
  async enter(signal?: AbortSignal, maxAgeMs?: number): Promise<Run> {
    for (;;) {
      const before = this.#state;
      const config = await this.#ports.configure(maxAgeMs).catch((error: unknown) => {
        if (this.#state === before) void this.retire();
        throw error;
      });
      const state = this.#state;
      if (state.status === 'stopped' || state.config.fingerprint !== config.fingerprint) {
        // An update or a stop happened meanwhile, so `config` may be stale.
        if (state !== before) continue;
        if (state.status !== 'stopped') this.#attempt = 0;
        await untilAborted(this.#start(config), signal);
      } else if (state.status === 'running') {
        return state.run.enter();
      } else if (state.status === 'starting') {
        await untilAborted(state.settled, signal);
      } else {
        const waitMs = state.retryAt - this.#ports.clock.now();
        if (waitMs > LONGEST_RESTART_WAIT_MS) throw restartPending(config, state.error, waitMs);
        await untilAborted(state.due, signal);
      }
    }
  }

  /** Takes over a run that was started elsewhere, as a new version is before it is made current. */
  adopt(run: Run): void {
    void this.retire();
    this.#attempt = 0;
    this.#watch(run);
  }

  /**
   * Detaches the current run. Calls in flight finish first, and this does not wait for them; but a run that is idle,
   * or that must not run beside its successor, has ended when this resolves.
   */
  async retire(): Promise<void> {
    const state = this.#state;
    this.#become({ status: 'stopped' });
    if (state.status === 'starting' || state.status === 'restarting') state.cancel();
    if (state.status === 'starting') this.#track(state.settled);
    if (state.status === 'running') this.#track(state.run.retire(), state.run);
    await Promise.allSettled([...this.#leaving].flatMap(([ended, run]) => (run?.isDraining ? [] : ended)));
  }

  /** Ends everything of the instance now. Calls in flight fail. */
  async stop(): Promise<void> {
    this.#attempt = 0;
    void this.retire();
    await Promise.allSettled([...this.#leaving].map(([ended, run]) => run?.stop() ?? ended));
  }

  /** Rejects if this start fails, and resolves if it succeeds or is superseded. */
  #start(config: Configuration): Promise<void> {
    const superseded = new AbortController();
    const settled = this.retire()
      .then(() => {
        superseded.signal.throwIfAborted();
        return this.#ports.launch(config, superseded.signal);
      })
      .then(
        (run) => (superseded.signal.aborted ? run.stop() : this.#watch(run)),
        (error: unknown) => {
          if (superseded.signal.aborted) return;
          if (this.#ports.isOutdated(config)) return this.#become({ status: 'stopped' });
          this.#crashed(config, toErrorInfo(error));
          throw error;
        },
      );
    this.#become({ status: 'starting', config, settled, cancel: () => superseded.abort() });
    return settled;
  }

  #watch(run: Run): void {
    const { clock } = this.#ports;
    const state: State = { status: 'running', config: run.config, run, since: clock.now() };
    this.#become(state);
    void run.ended.then((end) => {
      if (this.#state !== state) return;
      this.#track(run.stop(), run);
      if (clock.now() - state.since >= FAILURE_BUDGET.sustainedUptimeMs) this.#attempt = 0;
      if (end.kind === 'crashed') this.#crashed(run.config, end.error);
      else this.#become({ status: 'stopped' });
    });
  }

  #crashed(config: Configuration, error: ErrorInfo): void {
    const { clock } = this.#ports;
    this.#become({ status: 'stopped' });
    if (!this.#ports.onCrash(config, error)) return;
    const delayMs = backoffMs(this.#attempt++);
    const due = deferred();
    const cancelTimer = clock.after(delayMs, () => {
      void this.retire();
      // A failure of this start is counted and logged like any other, and no caller waits for it.
      this.enter().then((run) => run.leave(), ignore);
    });
    const cancel = (): void => {
      cancelTimer();
      due.resolve();
    };
    this.#become({ status: 'restarting', config, error, retryAt: clock.now() + delayMs, due: due.promise, cancel });
  }

  #become(state: State): void {
    const isChange = state.status !== this.#state.status;
    this.#state = state;
    if (isChange) this.#ports.onChange();
  }

  #track(ended: Promise<unknown>, run?: Run): void {
    this.#leaving.set(ended, run);
    void ended.catch(ignore).then(() => this.#leaving.delete(ended));
  }
}

function restartPending({ instance }: Configuration, error: ErrorInfo, waitMs: number): PlugyardError {
  const message = `${instance.id} keeps failing, and is started again in ${Math.ceil(waitMs / 1000)} s. ${error.message}`;
  return new PlugyardError('PLUGIN_CRASHED', message, {
    hint: 'Enable it to start it now.',
    remedy: { action: 'enable', instance: instance.id },
  });
}

function ignore(): void {}
