import { createHook, executionAsyncId } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** Each kind under its two names in Node: that of `async_hooks`, and that of `getActiveResourcesInfo`. */
const KINDS = [
  { noun: 'timer', traced: 'Timeout', active: 'Timeout' },
  { noun: 'server', traced: 'TCPSERVERWRAP', active: 'TCPServerWrap' },
  { noun: 'socket', traced: 'TCPWRAP', active: 'TCPSocketWrap' },
  { noun: 'UDP socket', traced: 'UDPWRAP', active: 'UDPWrap' },
  { noun: 'local socket', traced: 'PIPEWRAP', active: 'PipeWrap' },
  { noun: 'file watcher', traced: 'FSEVENTWRAP', active: 'FSEventWrap' },
  { noun: 'file watcher', traced: 'STATWATCHER', active: 'StatWatcher' },
];

/** A socket that was told to close takes a moment to do so. */
const SETTLE_STEPS_MS = [1, 10, 50, 200];
const MAX_TRACED = 10_000;

interface Resource {
  hasRef?(): boolean | undefined;
  _destroyed?: boolean;
  _repeat?: number | null;
}

/**
 * Finds what a stopped plugin has left running. Tracing slows every promise, so it covers the start only: what the
 * plugin makes later is still found, but without its file and line.
 */
export class Leftovers {
  readonly #ours = process.getActiveResourcesInfo();
  readonly #traced = new Map<number, { type: string; resource: Resource; place: string }>();
  readonly #hook;

  constructor(placeIn: (stack: unknown) => string | undefined) {
    this.#hook = createHook({
      init: (id, type, _trigger, resource) => {
        if (type === 'PROMISE' || this.#traced.size >= MAX_TRACED) return;
        // Node opens a socket some ticks after it is asked to, so it inherits the location of the tick that asked.
        const place = placeIn(deepStack()) ?? this.#traced.get(executionAsyncId())?.place;
        if (place) this.#traced.set(id, { type, resource, place });
      },
    });
  }

  startTracing(): void {
    this.#hook.enable();
  }

  /** Waits a turn, for the sockets that `activate` has only asked for. */
  stopTracing(): void {
    setImmediate(() => this.#hook.disable());
  }

  /** One sentence for each thing found. */
  async find(): Promise<string[]> {
    for (const delayMs of SETTLE_STEPS_MS) {
      if (this.#list().length === 0) return [];
      await sleep(delayMs);
      // A timer counts as active until its turn of the event loop is over.
      await new Promise(setImmediate);
    }
    return this.#list();
  }

  #list(): string[] {
    const active = process.getActiveResourcesInfo();
    const sentences = KINDS.flatMap((kind) => {
      const count = (names: string[]): number => names.filter((name) => name === kind.active).length;
      const placed = [...this.#traced.values()].filter(({ type, resource }) => type === kind.traced && runs(resource));
      const found = placed.map(({ place }) => `A ${kind.noun} made at ${place} was left running.`);
      const hasMore = count(active) - count(this.#ours) > placed.length;
      return hasMore ? [...found, `A ${kind.noun} was left running.`] : found;
    });
    return [...new Set(sentences)];
  }
}

/** An unreferenced resource is idle, like a pooled connection, unless it is an interval. */
function runs(resource: Resource): boolean {
  return !resource._destroyed && Boolean(resource._repeat || resource.hasRef?.());
}

function deepStack(): string | undefined {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 30;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  return stack;
}
