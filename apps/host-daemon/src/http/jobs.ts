import { abortWith, PlugyardError } from '@plugyard/core';

/** Of the jobs that have ended, only this many are kept, since a result may be large. */
export const ENDED_JOBS_KEPT = 20;

export type Emit = (event: unknown) => void;

/** An operation that goes on when its connection closes. */
export class Job {
  readonly outcome: Promise<unknown>;
  readonly #stop = new AbortController();
  readonly #followers = new Set<Emit>();
  #lastEvent: unknown;

  constructor(work: (emit: Emit, signal: AbortSignal) => Promise<unknown>, revoked: AbortSignal) {
    const unlink = abortWith(this.#stop, revoked);
    const emit: Emit = (event) => {
      this.#lastEvent = event;
      for (const follower of this.#followers) follower(event);
    };
    this.outcome = work(emit, this.#stop.signal).finally(unlink);
  }

  /** Sends the latest event, and then each new one until `signal` fires. */
  follow(emit: Emit, signal: AbortSignal): Promise<unknown> {
    if (this.#lastEvent !== undefined) emit(this.#lastEvent);
    const leave = (): void => void this.#followers.delete(emit);
    this.#followers.add(emit);
    signal.addEventListener('abort', leave);
    return this.outcome.finally(leave);
  }

  /** The outcome still tells what happened: the work may have been done already. */
  cancel(): void {
    this.#stop.abort();
  }
}

/** The jobs of this daemon, by the keys that their clients chose. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();
  /** Oldest first. */
  readonly #ended: string[] = [];

  start(key: string, ...job: ConstructorParameters<typeof Job>): Job {
    if (!/^[\w-]{1,64}$/.test(key)) {
      throw new PlugyardError('INPUT_INVALID', 'That is not a valid key for a job.', {
        hint: 'Use up to 64 letters, digits and hyphens.',
      });
    }
    if (this.#jobs.has(key))
      throw new PlugyardError('ALREADY_EXISTS', 'A job with that key exists already.', { hint: 'Choose a new key.' });
    const started = new Job(...job);
    this.#jobs.set(key, started);
    void Promise.allSettled([started.outcome]).then(() => {
      this.#ended.push(key);
      for (const oldest of this.#ended.splice(0, this.#ended.length - ENDED_JOBS_KEPT)) this.#jobs.delete(oldest);
    });
    return started;
  }

  get(key: string): Job {
    const job = this.#jobs.get(key);
    if (job) return job;
    throw new PlugyardError('NOT_FOUND', 'The daemon no longer has the outcome.', {
      hint: 'It has restarted since, or has run many later jobs.',
    });
  }
}
