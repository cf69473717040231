import { untilAborted } from '@plugyard/core';
import type { NoteMessage, Order, RunNote } from '../wire/messages.js';
import type { LinkToPool } from '../wire/trees.js';
import type { Run, Runner } from './runner.js';

/** A plugin that has had no call for this long is stopped, and its secrets leave the worker's memory. */
const IDLE_MS = 10 * 60_000;

interface Kept {
  started: Promise<Run>;
  starting: AbortController;
  /** The links of the jobs that are using it. */
  users: Set<LinkToPool>;
  idleTimer?: NodeJS.Timeout;
}

/** The plugins that run on this worker, by the daemon's name for each start. */
export class Runs {
  readonly #runner: Runner;
  readonly #tell: (message: NoteMessage) => void;
  readonly #kept = new Map<string, Kept>();
  readonly #stops = new Set<Promise<void>>();

  /** `tell` takes the notes of a plugin that has no call in flight. */
  constructor(runner: Runner, tell: (message: NoteMessage) => void) {
    this.#runner = runner;
    this.#tell = tell;
  }

  /** Runs `work` on the order's plugin, which is started if need be. Its package must be held. */
  async use(order: Order, link: LinkToPool, work: (run: Run) => Promise<void>): Promise<void> {
    const kept = this.#kept.get(order.run) ?? this.#start(order);
    clearTimeout(kept.idleTimer);
    kept.users.add(link);
    try {
      await work(await untilAborted(kept.started, link.closed));
    } finally {
      kept.users.delete(link);
      if (kept.users.size === 0) {
        if (this.#kept.get(order.run) === kept) kept.idleTimer = setTimeout(() => this.release(order.run), IDLE_MS);
        else this.#stop(kept);
      }
    }
  }

  /** Stops it once its calls have ended. */
  release(id: string): void {
    const kept = this.#kept.get(id);
    this.#kept.delete(id);
    if (kept?.users.size === 0) this.#stop(kept);
  }

  /** For when no job is left. */
  async close(): Promise<void> {
    for (const id of this.#kept.keys()) this.release(id);
    await Promise.all(this.#stops);
  }

  #start({ run: id, assignment }: Order): Kept {
    const users = new Set<LinkToPool>();
    const starting = new AbortController();
    // Over a job's link, a note arrives before that job's reply.
    const onNote = (note: RunNote): void => {
      const link = [...users].findLast(({ closed }) => !closed.aborted);
      if (link) link.post({ type: 'note', run: id, note });
      else this.#tell({ type: 'note', run: id, note });
    };
    const kept = { started: this.#runner.start(assignment, onNote, starting.signal), starting, users };
    const forget = (): void => {
      if (this.#kept.get(id) === kept) this.release(id);
    };
    kept.started.then(async ({ plugin }) => {
      const end = await plugin.ended;
      if (end.kind === 'crashed') onNote({ kind: 'fault', error: end.error });
      forget();
    }, forget);
    this.#kept.set(id, kept);
    return kept;
  }

  #stop({ started, starting, idleTimer }: Kept): void {
    clearTimeout(idleTimer);
    starting.abort();
    const stopped = started.then((run) => run.stop()).catch(() => {});
    this.#stops.add(stopped);
    void stopped.then(() => this.#stops.delete(stopped));
  }
}
