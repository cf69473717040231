import { deferred, type EndReason, type ErrorInfo, type RunningPlugin, type SentCall } from '@plugyard/core';
import type { AddressPolicy } from '@plugyard/sandboxed-fetch';
import type { ToolTable } from '../calls/tool-table.js';
import type { Configuration } from '../settings/configuration.js';
import type { Denial } from './denials.js';
import type { RunLog } from './run-log.js';

export interface PublishedPort {
  port: number;
  published: boolean;
  problem?: string;
}

/** What is learnt about a run while it lasts. */
export interface RunNotes {
  /** The newest refusal. It is a new object each time, so a call can tell whether there was one during it. */
  denial?: Denial;
  ports: Map<number, PublishedPort>;
  tools?: ToolTable;
  /** Settles when the tool list has caught up with the last change that the plugin announced. */
  listed: Promise<void>;
  /** Set for a channel, whose voice session must know when the plugin is asked to place a call. */
  onCall?: (call: SentCall) => void;
}

export interface RunParts {
  config: Configuration;
  plugin: RunningPlugin;
  notes: RunNotes;
  log: RunLog;
  /** For what the host downloads on the plugin's behalf. */
  policy: AddressPolicy;
  /** Adds to an error what the plugin was refused, and how to allow it. `before` is `notes.denial` as the call began. */
  explain: (error: ErrorInfo, before: Denial | undefined) => ErrorInfo;
  /** Stops the plugin and undoes the rest. It never rejects. */
  release: () => Promise<void>;
}

/** One start of an instance, with all that was set up for it, and the calls that are using it. */
export class Run {
  readonly config: Configuration;
  readonly plugin: RunningPlugin;
  readonly notes: RunNotes;
  readonly log: RunLog;
  readonly policy: AddressPolicy;
  readonly explain: RunParts['explain'];
  readonly #release: RunParts['release'];
  readonly #gone = deferred();
  readonly #openWork = new Set<Promise<void>>();
  #users = 0;
  #phase: 'serving' | 'draining' | 'stopping' = 'serving';

  constructor(parts: RunParts) {
    this.config = parts.config;
    this.plugin = parts.plugin;
    this.notes = parts.notes;
    this.log = parts.log;
    this.policy = parts.policy;
    this.explain = parts.explain;
    this.#release = parts.release;
  }

  get ended(): Promise<EndReason> {
    return this.plugin.ended;
  }

  /** It has been retired, and is finishing its calls. */
  get isDraining(): boolean {
    return this.#phase === 'draining';
  }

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
