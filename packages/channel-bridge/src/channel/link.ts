import { type JsonObject, PlugyardError, type RpcPeer } from '@plugyard/core';
import type { Deps } from '../options.js';
import { type ChannelActivity, type ChannelStatus, readActivity } from './wire.js';

const TIMEOUTS_MS = { send: 30_000, sendFile: 300_000, typing: 10_000, pair: 30_000, unlink: 30_000 };

/** The plugin's current process, and what it last said of its connection. */
export class Link {
  activity: ChannelActivity = readActivity({});
  readonly #deps: Deps;
  readonly #watchers = new Set<() => void>();
  #peer: RpcPeer | undefined;
  #reported: ChannelStatus = { state: 'disconnected' };
  #failure: ChannelStatus | undefined;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  get status(): ChannelStatus {
    return this.#failure ?? this.#reported;
  }

  get isUp(): boolean {
    return this.status.state === 'connected';
  }

  holds(peer: RpcPeer): boolean {
    return this.#peer === peer;
  }

  attach(peer: RpcPeer): void {
    this.#peer = peer;
    this.#failure = undefined;
    this.setStatus({ state: 'starting' });
  }

  detach(detail?: string): void {
    this.#peer = this.#failure = undefined;
    this.setActivity(readActivity({}));
    this.setStatus({ state: 'disconnected', ...(detail && { detail }) });
  }

  setStatus(status: ChannelStatus): void {
    this.#reported = status;
    this.#deps.onEvent({ type: 'status', status: this.status });
    for (const watcher of this.#watchers) watcher();
  }

  setFailure(detail: string | undefined): void {
    if (detail === this.#failure?.detail) return;
    this.#failure = detail === undefined ? undefined : { state: 'error', detail };
    this.setStatus(this.#reported);
  }

  setActivity(activity: ChannelActivity): void {
    this.activity = activity;
    this.#deps.onEvent({ type: 'activity', activity });
  }

  /** Calls `watcher` after each status, until the returned function is called. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Resolves to the next status that `matches`, or to `undefined` after `timeoutMs` or when `signal` fires. */
  next(
    matches: (status: ChannelStatus) => boolean,
    timeoutMs: number,
    signal: AbortSignal,
  ): Promise<ChannelStatus | undefined> {
    return new Promise((resolve) => {
      const settle = (status?: ChannelStatus): void => {
        cancelTimer();
        unwatch();
        signal.removeEventListener('abort', giveUp);
        resolve(status);
      };
      const giveUp = (): void => settle();
      const cancelTimer = this.#deps.clock.after(timeoutMs, giveUp);
      const unwatch = this.watch(() => matches(this.status) && settle(this.status));
      signal.addEventListener('abort', giveUp);
      if (signal.aborted) giveUp();
    });
  }

  async request(method: keyof typeof TIMEOUTS_MS, params: JsonObject, signal?: AbortSignal): Promise<void> {
    const { id } = this.#deps;
    if (!this.#peer) {
      throw new PlugyardError('PLUGIN_STOPPED', `${id} is not running.`, {
        hint: 'Its status says why.',
        remedy: { action: 'inspect', instance: id },
      });
    }
    await this.#peer.request(`mercury/channel/${method}`, params, { timeoutMs: TIMEOUTS_MS[method], signal });
  }
}
