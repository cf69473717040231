import { randomUUID } from 'node:crypto';
import type { Log } from '../log.js';
import type { Link } from '../wire/link.js';
import type { NoteMessage, PoolDutyMessage, WorkerDutyMessage } from '../wire/messages.js';
import type { LinkToWorker } from '../wire/trees.js';

export interface WorkerStatus {
  /** Its machine's name and its process id. */
  name: string;
  /** The name of the token that it came with. */
  token: string;
  slots: number;
  running: number;
  /** It finishes its calls, and takes no more. */
  isDraining: boolean;
  since: string;
}

export interface OnDuty extends Omit<WorkerStatus, 'token' | 'running'> {
  token: { id: string; name: string };
  link: Link<WorkerDutyMessage, PoolDutyMessage>;
  jobs: Set<LinkToWorker>;
}

/** The workers that are connected. It is what the daemon has seen for itself, and nothing in it comes from Redis. */
export class Roster {
  readonly #log: Log;
  readonly #workers = new Map<string, OnDuty>();

  constructor(log: Log) {
    this.#log = log;
  }

  list(): WorkerStatus[] {
    return [...this.#workers.values()].map(({ name, token, slots, jobs, isDraining, since }) => ({
      name,
      token: token.name,
      slots,
      running: jobs.size,
      isDraining,
      since,
    }));
  }

  find(id: string): OnDuty | undefined {
    return this.#workers.get(id);
  }

  /** Resolves when the worker has gone, and its jobs are then cut off too. Never rejects. */
  async serve(
    arrived: Pick<OnDuty, 'name' | 'slots' | 'token' | 'link'>,
    queue: string,
    onNote: (message: NoteMessage) => void,
  ): Promise<void> {
    const id = randomUUID();
    const worker: OnDuty = { ...arrived, jobs: new Set(), isDraining: false, since: new Date().toISOString() };
    this.#workers.set(id, worker);
    this.#log.info(`The worker ${worker.name} has joined.`);
    try {
      await worker.link.send({ type: 'welcome', worker: id, queue });
      for (;;) {
        const message = await worker.link.receive();
        if (message.type === 'note') onNote(message);
        else worker.isDraining = true;
      }
    } catch {
      this.#workers.delete(id);
      for (const link of [worker.link, ...worker.jobs]) link.close();
      this.#log.info(`The worker ${worker.name} has left.`);
    }
  }

  broadcast(message: PoolDutyMessage): void {
    for (const { link } of this.#workers.values()) link.post(message);
  }

  /** Those that came with this token, or all. */
  disconnect(tokenId?: string): void {
    for (const { token, link } of this.#workers.values())
      if (tokenId === undefined || token.id === tokenId) link.close();
  }
}
