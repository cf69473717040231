import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import {
  abortWith,
  deferred,
  type EndReason,
  type ErrorInfo,
  type Launch,
  type OfferedTool,
  PlugyardError,
  type Reply,
  type RunningPlugin,
  type RuntimeCall,
  Scope,
  toErrorInfo,
  toFailure,
} from '@plugyard/core';
import type { Assignment } from '@plugyard/host/remote';
import type { RefusalReport } from '@plugyard/launch';
import { LinkLost } from '../wire/link.js';
import type { RunNote } from '../wire/messages.js';
import { Job } from './job.js';
import type { Tickets } from './tickets.js';

/** So that a call which kills its worker does not go through them all. */
const MAX_ATTEMPTS = 3;

export interface RemotePluginParts {
  launch: Launch;
  assignment: Assignment;
  onRefusal: (refusal: RefusalReport) => void;
  tickets: Tickets;
}

/** One start of an instance, as the host sees it. Each worker that draws one of its calls starts the real thing. */
export class RemotePlugin implements RunningPlugin {
  readonly run = randomUUID();
  readonly #parts: RemotePluginParts;
  readonly #ending = deferred<EndReason>();
  readonly #stopping = new AbortController();
  readonly #work = new Set<Promise<unknown>>();
  readonly ended = this.#ending.promise;

  constructor(parts: RemotePluginParts) {
    this.#parts = parts;
    setMaxListeners(0, this.#stopping.signal);
  }

  async listTools(signal: AbortSignal): Promise<OfferedTool[]> {
    if (this.#parts.assignment.perCall) return this.#parts.launch.plugin.tools.map(({ name }) => ({ name }));
    return this.#list(signal);
  }

  /** A worker checks a script when it is asked for its tools. A server has just been asked. */
  async selfCheck(): Promise<ErrorInfo | undefined> {
    if (!this.#parts.assignment.perCall) return undefined;
    return this.#list().then(() => undefined, toErrorInfo);
  }

  async call(call: RuntimeCall, signal?: AbortSignal): Promise<Reply> {
    const isRepeatable = this.#parts.launch.plugin.tools.some(({ name, readOnly }) => readOnly && name === call.tool);
    try {
      const reply = await this.#onWorker((job) => job.call(call, isRepeatable), { ...call, signal, isRepeatable });
      if (reply.windUp) void this.#track(reply.windUp);
      // A stop reaches the worker as a cancel.
      const wasStopped = this.#stopping.signal.aborted && !reply.result.ok && reply.result.error.code === 'CANCELLED';
      return wasStopped ? { ...reply, result: toFailure(stopped(true)) } : reply;
    } catch (error) {
      return { result: toFailure(error) };
    }
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    // A call that ends now may leave a wind-up behind.
    while (this.#work.size > 0) await Promise.allSettled(this.#work);
    this.#ending.resolve({ kind: 'stopped' });
  }

  takeNote(note: RunNote): void {
    const { observer } = this.#parts.launch;
    if (note.kind === 'log') observer.log(note.level, note.message);
    else if (note.kind === 'fault') observer.fault(note.error);
    else this.#parts.onRefusal(note.refusal);
  }

  #list(signal?: AbortSignal): Promise<OfferedTool[]> {
    const scope = new Scope();
    return this.#onWorker((job) => job.list(), { signal, scope, isRepeatable: true }).finally(() => scope.close());
  }

  #onWorker<T>(perform: (job: Job) => Promise<T>, options: JobOptions): Promise<T> {
    const stop = new AbortController();
    options.scope.defer(abortWith(stop, options.signal, this.#stopping.signal));
    return this.#track(this.#attempt(perform, { ...options, signal: stop.signal }));
  }

  /** Makes `stop` wait for it. */
  #track<T>(begun: Promise<T>): Promise<T> {
    const work = begun.finally(() => this.#work.delete(work));
    this.#work.add(work);
    return work;
  }

  async #attempt<T>(perform: (job: Job) => Promise<T>, options: JobOptions & { signal: AbortSignal }): Promise<T> {
    const { launch, assignment, tickets } = this.#parts;
    const { signal, isRepeatable } = options;
    for (let attempt = 1; ; attempt++) {
      let job: Job | undefined;
      try {
        const claim = await tickets.wait(signal);
        job = new Job({ ...claim, launch, assignment, run: this.run, signal, onNote: (note) => this.takeNote(note) });
        return await perform(job);
      } catch (error) {
        if (this.#stopping.signal.aborted) throw stopped(job?.hasBegun ?? false);
        if (signal.aborted) throw new PlugyardError('CANCELLED', 'The call was cancelled.');
        if (!(job && error instanceof LinkLost)) throw error;
        const loss = `The worker ${job.workerName} was lost (${error.message})`;
        if (job.hasBegun && !isRepeatable) throw outcomeUnknown(loss, 'It is not read-only');
        // Another worker would be given the token that this one has spent.
        if (job.hasGivenState) throw outcomeUnknown(loss, 'It had already handed over state');
        if (attempt === MAX_ATTEMPTS) throw lostTooOften(loss);
        launch.observer.log('warn', `${loss}, so its call goes to another.`);
      }
    }
  }
}

interface JobOptions {
  signal?: AbortSignal;
  /** The signal applies until this closes, since files may arrive after the reply. */
  scope: Scope;
  /** It may be run again although a worker had begun it. */
  isRepeatable: boolean;
}

function stopped(hasBegun: boolean): PlugyardError {
  const message = hasBegun
    ? 'The plugin was stopped while a worker ran the call.'
    : 'Not run: the plugin was stopped while the call waited for a worker.';
  return new PlugyardError('PLUGIN_STOPPED', message);
}

function outcomeUnknown(loss: string, reason: string): PlugyardError {
  return new PlugyardError('PLUGIN_STOPPED', `${loss} while it ran the call: outcome unknown.`, {
    hint: `${reason}, so it was not run again. Check whether it took effect before you repeat it.`,
  });
}

function lostTooOften(loss: string): PlugyardError {
  return new PlugyardError('NO_WORKER', `${loss}, and that makes ${MAX_ATTEMPTS} for this one call.`, {
    hint: "The call may be what ends them. See the workers' logs.",
  });
}
