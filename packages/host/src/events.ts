import type { ErrorInfo, Finding } from '@plugyard/core';
import type { CallRecord } from './calls/call-log.js';
import type { LogEntry } from './instances/plugin-log.js';

/** Plain JSON, with secrets masked. */
export type HostEvent =
  /** Something about the instance is different now: whether it runs, its settings, its tools or its version. */
  | { type: 'changed'; instance: string }
  | { type: 'call'; call: CallRecord }
  | { type: 'log'; instance: string; entry: LogEntry }
  /** The plugin broke a rule for a stable plugin. */
  | { type: 'finding'; instance: string; finding: Finding }
  /** Background work of the host's own failed, such as writing the log. */
  | { type: 'error'; error: ErrorInfo };

export class Events {
  readonly #listeners = new Set<(event: HostEvent) => void>();

  /** False when an event need not even be built. */
  get isHeard(): boolean {
    return this.#listeners.size > 0;
  }

  subscribe(listener: (event: HostEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Listeners run after the current step, so that none can break into a transaction or a change of state. */
  emit(event: HostEvent): void {
    for (const listener of this.#listeners) queueMicrotask(() => listener(event));
  }
}
