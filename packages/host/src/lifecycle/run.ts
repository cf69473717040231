import {
  type ClientPresence,
  type Clock,
  deferred,
  type EndReason,
  type ErrorInfo,
  type RunningPlugin,
  type SentCall,
} from '@plugyard/core';
import type { PreparedLaunch } from '@plugyard/launch';
import type { Configuration } from '../instances/configuration.js';
import { isResident } from '../instances/instance.js';
import type { HostQuestions } from '../questions/host-questions.js';
import type { LiveOffer } from './live-offer.js';
import type { RunLog } from './run-log.js';

export interface PublishedPort {
  port: number;
  published: boolean;
  problem?: string;
}

export interface RunRequest {
  config: Configuration;
  /** Gets an uncaught error in the plugin. */
  onFault: (error: ErrorInfo) => void;
  /** Cancels the start only. */
  signal: AbortSignal;
}

interface Started extends Pick<PreparedLaunch, 'policy' | 'watchRefusals' | 'watchCall'> {
  config: Configuration;
  plugin: RunningPlugin;
  offer: LiveOffer;
  ports: Map<number, PublishedPort>;
  /** The owner's folders that it can see. Undefined with no jail, where it sees them all. */
  visibleFolders: string[] | undefined;
  log: RunLog;
  clock: Clock;
  /** Set for a plugin whose owner is asked about new hosts. */
  gate?: HostQuestions;
  /** Set for a channel, whose voice session must know when the plugin is asked to place a call. */
  onCall?: (call: SentCall) => void;
  /** Stops the plugin and undoes the rest. It never rejects. */
  release: () => Promise<void>;
}

/** One start of an instance, with all that was set up for it, and the calls that are using it. */
export class Run {
  readonly config: Configuration;
  readonly plugin: RunningPlugin;
  readonly offer: LiveOffer;
  readonly ports: Started['ports'];
  readonly visibleFolders: Started['visibleFolders'];
  readonly log: RunLog;
  readonly policy: Started['policy'];
  readonly watchRefusals: Started['watchRefusals'];
  readonly watchCall: Started['watchCall'];
  readonly gate: Started['gate'];
  readonly onCall: Started['onCall'];
  /** Its server refused the credentials of a call, and has answered none since. */
  isTurnedAway = false;
  /** Since the last answer. `lastAt` is by `performance.now()`. */
  timeouts = { inARow: 0, lastAt: 0 };
  readonly #release: Started['release'];
  readonly #gone = deferred();
  readonly #openWork = new Set<Promise<void>>();
  readonly #clock: Clock;
  readonly #clients = new Set<ClientPresence>();
  #users = 0;
  #usedAt: number;
  #phase: 'serving' | 'draining' | 'stopping' = 'serving';

  constructor(started: Started) {
    this.config = started.config;
    this.plugin = started.plugin;
    this.offer = started.offer;
    this.ports = started.ports;
    this.visibleFolders = started.visibleFolders;
    this.log = started.log;
    this.policy = started.policy;
    this.watchRefusals = started.watchRefusals;
    this.watchCall = started.watchCall;
    this.gate = started.gate;
    this.onCall = started.onCall;
    this.#release = started.release;
    this.#clock = started.clock;
    this.#usedAt = started.clock.now();
  }

  /** An exit with 0 is no crash if nothing needed the server at the time. */
  get ended(): Promise<EndReason> {
    return this.plugin.ended.then((end) => {
      const isNeeded = this.#users > 0 || isResident(this.config.instance);
      return end.kind === 'crashed' && end.isCleanExit && !isNeeded ? { kind: 'stopped' } : end;
    });
  }

  /** It has been retired, and is finishing its calls. */
  get isDraining(): boolean {
    return this.#phase === 'draining';
  }

  /** How long nothing has used it. Undefined while a call, a subscription, a connected client or a port holds it. */
  get idleMs(): number | undefined {
    this.#forgetGoneClients();
    const isHeld = this.#users > 0 || this.#clients.size > 0 || this.ports.size > 0;
    return isHeld ? undefined : this.#clock.now() - this.#usedAt;
  }

  /** It may hold state for this client, such as a browser page, so it is not idle until the client has gone. */
  keepFor(client: ClientPresence): void {
    if (this.#clients.has(client)) return;
    this.#forgetGoneClients();
    this.#clients.add(client);
  }

  /** Counts a call that uses it, until `leave`. */
  enter(): this {
    this.#users++;
    return this;
  }

  leave(): void {
    this.#usedAt = this.#clock.now();
    if (--this.#users === 0 && this.isDraining) void this.stop();
  }

  /** For work that may outlast its call. Until the returned function is called, it counts as one, and `stop` waits for it. */
  keepOpen(): () => void {
    const { promise, resolve } = deferred();
    this.#openWork.add(promise);
    this.enter();
    return () => {
      this.#openWork.delete(promise);
      resolve();
      this.leave();
    };
  }

  /** Stops it once its calls have ended. A channel stops at once, since it must never run twice. */
  retire(): Promise<void> {
    if (this.#users === 0 || this.config.instance.plugin.channel) return this.stop();
    if (this.#phase === 'serving') this.#phase = 'draining';
    return this.#gone.promise;
  }

  stop(): Promise<void> {
    if (this.#phase !== 'stopping') {
      this.#phase = 'stopping';
      void this.#release()
        .then(() => Promise.all(this.#openWork))
        .then(() => this.#gone.resolve());
    }
    return this.#gone.promise;
  }

  #forgetGoneClients(): void {
    for (const client of this.#clients) if (!client.isConnected()) this.#clients.delete(client);
  }
}
