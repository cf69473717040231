import { PlugyardError } from '@plugyard/core';
import { type Events, guarded, type HostEvent, type ReportError } from '../log/events.js';
import type { Lifecycle } from './lifecycle.js';
import type { Run } from './run.js';

/** For each instance, of all callers together. */
export const MAX_WATCHES = 1000;

interface Watch {
  uri: string;
  onUpdate: (uri: string) => void;
}

interface Watched {
  watches: Set<Watch>;
  /** The run that has been told of them. */
  run: Run | undefined;
}

interface Deps {
  lifecycle: Lifecycle;
  events: Events;
  report: ReportError;
}

/** Callers' subscriptions to resources. A server has one for all who watch an address, and each new run gets them all. */
export class ResourceWatches {
  readonly #deps: Deps;
  readonly #byInstance = new Map<string, Watched>();

  constructor(deps: Deps) {
    this.#deps = deps;
    deps.events.subscribe((event) => this.#hear(event), ['changed', 'notice']);
  }

  /** Resolves when the server has been told. The watch lasts until `signal` fires. */
  async add(run: Run, uri: string, signal: AbortSignal, onUpdate: Watch['onUpdate']): Promise<void> {
    signal.throwIfAborted();
    const { id } = run.config.instance;
    const watched = this.#byInstance.get(id) ?? { watches: new Set<Watch>(), run: undefined };
    if (watched.watches.size >= MAX_WATCHES) {
      throw new PlugyardError('LIMIT_EXCEEDED', `${id} has ${MAX_WATCHES} subscriptions, which is the limit.`, {
        hint: 'End some of them first.',
      });
    }
    const watch = { uri, onUpdate: guarded(onUpdate, this.#deps.report) };
    watched.watches.add(watch);
    this.#byInstance.set(id, watched);
    signal.addEventListener('abort', () => {
      watched.watches.delete(watch);
      if (watched.watches.size === 0) this.#byInstance.delete(id);
      if (watched.run) void tell(watched, watched.run);
    });
    await tell(watched, run);
  }

  #hear(event: HostEvent): void {
    if (event.type !== 'changed' && event.type !== 'notice') return;
    const watched = this.#byInstance.get(event.instance);
    if (!watched) return;
    if (event.type === 'changed') return this.#follow(event.instance, watched);
    if (event.notice.kind !== 'resource-updated') return;
    const changed = event.notice.uri;
    for (const { uri, onUpdate } of watched.watches) if (isPartOf(uri, changed)) onUpdate(changed);
  }

  /** A run that was stopped for a new setting or version is started again, once, since no call may come to do it. */
  #follow(id: string, watched: Watched): void {
    const { lifecycle } = this.#deps;
    const run = lifecycle.runOf(id);
    if (run === watched.run) return;
    if (run) return void tell(watched, run);
    watched.run = undefined;
    if (lifecycle.statusOf(id) === 'stopped') void lifecycle.start(id);
  }
}

async function tell(watched: Watched, run: Run): Promise<void> {
  if (run !== watched.run) run.keepFor({ isConnected: () => watched.watches.size > 0 });
  watched.run = run;
  await run.plugin.content?.watch([...new Set([...watched.watches].map(({ uri }) => uri))]);
}

function isPartOf(whole: string, uri: string): boolean {
  return uri.startsWith(whole) && (uri === whole || whole.endsWith('/') || '/#?'.includes(uri.charAt(whole.length)));
}
