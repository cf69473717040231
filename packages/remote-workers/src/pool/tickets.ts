import { randomBytes } from 'node:crypto';
import {
  deferred,
  type Deferred,
  messageOf,
  PlugyardError,
  type Remedy,
  untilAborted,
  withDeadline,
} from '@plugyard/core';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Log } from '../log.js';
import { connectToRedis, queueAddress } from '../wire/redis.js';
import type { LinkToWorker } from '../wire/trees.js';
import type { Roster } from './roster.js';

const CHECK_EVERY_MS = 1000;
const REDIS_ANSWER_MS = 3000;
/** For a call behind workers that are all busy. */
const LONGEST_WAIT_MS = 60 * 60_000;

export interface Claim {
  link: LinkToWorker;
  workerName: string;
}

interface Ticket {
  id: string;
  claim: Deferred<Claim>;
  /** These two are on the monotonic clock. */
  since: number;
  offeredAt: number;
  /** Of its latest offer. */
  jobId?: string;
}

export interface TicketOptions {
  queueUrl: string;
  queueName: string;
  patienceMs: number;
  log: Log;
}

/**
 * The calls that wait for a worker. Redis holds a random id for each, and only decides which worker is next. A ticket
 * is claimed here, once, so it does no harm to offer one twice, and whatever Redis loses is simply offered again.
 */
export class Tickets {
  readonly address: string;
  readonly #options: TicketOptions;
  readonly #roster: Roster;
  readonly #redis: Redis;
  readonly #queue: Queue;
  readonly #timer: NodeJS.Timeout;
  readonly #waiting = new Map<string, Ticket>();
  #offers = 0;
  #isChecking = false;
  #isAnswering = true;
  /** Why Redis did not take the latest ticket, as when it is full or read-only. */
  #refusal: string | undefined;
  /** When a ticket was last claimed, or every worker was last seen to be busy. */
  #movedAt = 0;

  constructor(options: TicketOptions, roster: Roster) {
    this.address = queueAddress(options.queueUrl);
    this.#options = options;
    this.#roster = roster;
    this.#redis = connectToRedis(options.queueUrl, options.log);
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    const streams = { events: { maxLen: 100 } };
    this.#queue = new Queue(options.queueName, {
      connection: this.#redis,
      defaultJobOptions,
      streams,
      skipVersionCheck: true,
    });
    // The connection has logged it.
    this.#queue.on('error', () => {});
    this.#timer = setInterval(() => this.#check(), CHECK_EVERY_MS);
  }

  get depth(): number {
    return this.#waiting.size;
  }

  get isReachable(): boolean {
    return this.#redis.status === 'ready' && this.#isAnswering;
  }

  /** Resolves with the link to the worker that has drawn the call. If it rejects, no worker has. */
  async wait(signal: AbortSignal): Promise<Claim> {
    signal.throwIfAborted();
    const id = randomBytes(16).toString('hex');
    const ticket: Ticket = { id, claim: deferred(), since: performance.now(), offeredAt: 0 };
    this.#waiting.set(id, ticket);
    this.#offer(ticket);
    try {
      return await untilAborted(ticket.claim.promise, signal);
    } catch (error) {
      this.#waiting.delete(id);
      ticket.claim.promise.then(({ link }) => link.close(), ignore);
      if (ticket.jobId && this.isReachable) this.#queue.remove(ticket.jobId).catch(ignore);
      throw error;
    }
  }

  /** Gives the function that hands the call over, or undefined if no call waits under this job's id. */
  find(jobId: string): ((claim: Claim) => void) | undefined {
    const ticket = this.#waiting.get(jobId.split('-', 1)[0] ?? '');
    if (!ticket) return undefined;
    return (claim) => {
      this.#waiting.delete(ticket.id);
      this.#movedAt = performance.now();
      ticket.claim.resolve(claim);
    };
  }

  close(): void {
    clearInterval(this.#timer);
    this.#queue.close().catch(ignore);
    this.#redis.disconnect();
  }

  #offer(ticket: Ticket): void {
    if (!this.isReachable) return;
    ticket.jobId = `${ticket.id}-${this.#offers++}`;
    ticket.offeredAt = performance.now();
    this.#queue.add('call', {}, { jobId: ticket.jobId }).then(
      () => (this.#refusal = undefined),
      (error: unknown) => (this.#refusal = messageOf(error)),
    );
  }

  #check(): void {
    const now = performance.now();
    const workers = this.#roster.list().filter(({ isDraining }) => !isDraining);
    const areAllBusy = workers.length > 0 && workers.every(({ running, slots }) => running >= slots);
    if (this.isReachable && areAllBusy) this.#movedAt = now;
    for (const { claim, since } of this.#waiting.values()) {
      if (now - Math.max(since, this.#movedAt) >= this.#options.patienceMs) claim.reject(this.#stuck(workers.length));
      else if (now - since >= LONGEST_WAIT_MS) claim.reject(allBusy());
    }
    if (this.#redis.status === 'ready' && !this.#isChecking) void this.#offerLost();
  }

  /** A ticket is lost when Redis restarts, or when a worker dies between drawing it and claiming it. */
  async #offerLost(): Promise<void> {
    const due = performance.now() - CHECK_EVERY_MS;
    this.#isChecking = true;
    const listing = this.#queue.getRanges(['wait']).catch((error: unknown) => void (this.#refusal = messageOf(error)));
    void listing.then(() => (this.#isChecking = false));
    const listed = await withDeadline(listing, REDIS_ANSWER_MS, ignore);
    if (listed && !this.#isAnswering) this.#refusal = undefined;
    this.#isAnswering = listed !== undefined;
    const queued = new Set<string | undefined>(listed);
    for (const ticket of this.#waiting.values())
      if (ticket.offeredAt < due && !queued.has(ticket.jobId)) this.#offer(ticket);
  }

  #stuck(workerCount: number): PlugyardError {
    const notRun = (cause: string, hint: string, remedy?: Remedy): PlugyardError =>
      new PlugyardError('NO_WORKER', `Not run: after ${this.#options.patienceMs / 1000} s, ${cause}.`, {
        hint,
        remedy,
      });
    if (this.#redis.status === 'ready' && this.#refusal?.includes('MOVED'))
      return notRun(`the queue at ${this.address} is one shard of a cluster`, 'Use a Redis with a single shard.');
    if (!this.isReachable)
      return notRun(`the queue at ${this.address} cannot be reached`, 'Start Redis. Work then resumes by itself.');
    if (this.#refusal)
      return notRun(`the queue at ${this.address} refuses it (${this.#refusal})`, "Check Redis's log and settings.");
    if (workerCount === 0) return notRun('no worker is there', 'Start one.', { action: 'start-worker' });
    return notRun('no worker with a free slot has taken it', `Check that every worker can reach ${this.address}.`);
  }
}

function allBusy(): PlugyardError {
  return new PlugyardError('BUSY', 'Not run: it waited an hour, and every worker is still busy.', {
    hint: 'Add a worker, or give one more --slots.',
  });
}

function ignore(): undefined {
  return undefined;
}
