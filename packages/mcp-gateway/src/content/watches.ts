import { setMaxListeners } from 'node:events';
import { ASSET_URI_PREFIX, type Caller, isJsonObject, PlugyardError, quote } from '@plugyard/core';
import type { ContentDeps } from './serve-content.js';

/** The resources that the subscriptions of one connection, or of one endpoint's stateless requests, are waiting on. */
export class Watches {
  readonly #deps: ContentDeps;
  readonly #onUpdate: (uri: string) => void;
  /** One watch for each address, however many subscriptions name it, so that a change is reported once. */
  readonly #byUri = new Map<string, { users: number; stop: AbortController; ready: Promise<void> }>();

  constructor(deps: ContentDeps, onUpdate: (uri: string) => void) {
    this.#deps = deps;
    this.#onUpdate = onUpdate;
  }

  /** Watches until `signal` fires. Resolves once its server has been told, and rejects with a `PlugyardError`. */
  async add(uri: string, caller: Caller, signal: AbortSignal): Promise<void> {
    // An asset never changes.
    if (signal.aborted || uri.startsWith(ASSET_URI_PREFIX)) return;
    const stop = new AbortController();
    const watch = this.#byUri.get(uri) ?? {
      users: 0,
      stop,
      ready: this.#watch(uri, { ...caller, signal: stop.signal }),
    };
    this.#byUri.set(uri, watch);
    const end = (): void => {
      if (this.#byUri.get(uri) === watch) this.#byUri.delete(uri);
      watch.stop.abort();
    };
    watch.users++;
    signal.addEventListener('abort', () => --watch.users === 0 && end());
    await watch.ready.catch((error: unknown) => {
      end();
      throw error;
    });
  }

  /** For the resources in a `subscriptions/listen` request. The protocol has no way to refuse one of them. */
  async addAllOf(request: unknown, caller: Caller, signal: AbortSignal): Promise<void> {
    const { notifications } = isJsonObject(request) && isJsonObject(request.params) ? request.params : {};
    const { resourceSubscriptions: uris } = isJsonObject(notifications) ? notifications : {};
    const named = Array.isArray(uris) ? uris.filter((uri) => typeof uri === 'string') : [];
    setMaxListeners(0, signal);
    for (const uri of new Set(named)) await this.add(uri, caller, signal).catch(() => {});
  }

  async #watch(shown: string, caller: Caller & { signal: AbortSignal }): Promise<void> {
    const { host, names, contentView } = this.#deps;
    const own = await contentView.findResource(shown);
    if (!own) throw new PlugyardError('NOT_FOUND', `There is no resource ${quote(shown)}.`);
    const onUpdate = (uri: string): void => this.#onUpdate(uri === own.uri ? shown : names.uri(own.instance, uri));
    await host.watchResource?.(own.instance, own.uri, onUpdate, caller);
  }
}
