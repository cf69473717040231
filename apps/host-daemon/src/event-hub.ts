import type { Host } from '@plugyard/host';
import type { DaemonEvent } from './api/api.js';

type Listener = (event: DaemonEvent) => void;

/** The host's events and the daemon's own, as one stream. */
export class EventHub {
  readonly #listeners = new Set<Listener>();
  readonly #subscribeToHost: Host['subscribe'];

  constructor(subscribeToHost: Host['subscribe']) {
    this.#subscribeToHost = subscribeToHost;
  }

  emit(event: DaemonEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** Each listener subscribes to the host separately, so that the host builds only the events that someone wants. */
  subscribe(listener: Listener, types: readonly string[] | undefined): () => void {
    const filtered: Listener = (event) => {
      if (types?.includes(event.type) ?? true) listener(event);
    };
    this.#listeners.add(filtered);
    const unsubscribe = this.#subscribeToHost(listener, types as Parameters<Host['subscribe']>[1]);
    return () => {
      this.#listeners.delete(filtered);
      unsubscribe();
    };
  }
}
