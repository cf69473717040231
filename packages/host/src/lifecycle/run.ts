import { deferred, type EndReason, type ErrorInfo, type RunningPlugin, type SentCall } from '@plugyard/core';
import type { PreparedLaunch } from '@plugyard/launch';
import type { Configuration } from '../instances/configuration.js';
import type { LiveTools } from './live-tools.js';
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

interface Started extends Pick<PreparedLaunch, 'policy' | 'watchRefusals'> {
  config: Configuration;
  plugin: RunningPlugin;
  tools: LiveTools;
  ports: Map<number, PublishedPort>;
  log: RunLog;
  /** Set for a channel, whose voice session must know when the plugin is asked to place a call. */
  onCall?: (call: SentCall) => void;
  /** Stops the plugin and undoes the rest. It never rejects. */
  release: () => Promise<void>;
}

/** One start of an instance, with all that was set up for it, and the calls that are using it. */
export class Run {
  readonly config: Configuration;
  readonly plugin: RunningPlugin;
  readonly tools: LiveTools;
  readonly ports: Started['ports'];
  readonly log: RunLog;
  readonly policy: Started['policy'];
  readonly watchRefusals: Started['watchRefusals'];
  readonly onCall: Started['onCall'];
  readonly #release: Started['release'];
  readonly #gone = deferred();
  readonly #openWork = new Set<Promise<void>>();
  #users = 0;
  #phase: 'serving' | 'draining' | 'stopping' = 'serving';

  constructor(started: Started) {
    this.config = started.config;
    this.plugin = started.plugin;
    this.tools = started.tools;
    this.ports = started.ports;
    this.log = started.log;
    this.policy = started.policy;
    this.watchRefusals = started.watchRefusals;
    this.onCall = started.onCall;
    this.#release = started.release;
  }

  get ended(): Promise<EndReason> {
    return this.plugin.ended;
  }

  /** It has been retired, and is finishing its calls. */
  get isDraining(): boolean {
    return this.#phase === 'draining';
  }

  /** Counts a call that uses it, until `leave`. */
  enter(): this {
    this.#users++;
    return this;
  }

  leave(): void {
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
}
