import type { Answer, ErrorInfo, Finding, PendingQuestion, Progress, ServerNotice } from '@plugyard/core';
import type { CallRecord } from './call-log.js';
import type { LogEntry } from './plugin-log.js';

/** Plain JSON, with secrets masked. */
export type HostEvent =
  /** Something about the instance is different now: whether it runs, its settings, its tools or its version. */
  | { type: 'changed'; instance: string }
  /** A file was added to the library, or deleted from it. */
  | { type: 'assets' }
  | { type: 'question'; question: PendingQuestion }
  | { type: 'question-closed'; id: string; action: Answer['action'] | 'withdrawn' }
  | { type: 'call'; call: CallRecord }
  | { type: 'progress'; tool: string; progress: Progress }
  | { type: 'log'; instance: string; entry: LogEntry }
  /** An MCP server has reported something outside any call. */
  | { type: 'notice'; instance: string; notice: ServerNotice }
  /** The plugin broke a rule for a stable plugin. */
  | { type: 'finding'; instance: string; finding: Finding }
  /** Its authorization server has ended its sign-in. Only the process that learnt of it emits this, once. */
  | { type: 'signed-out'; instance: string; error: ErrorInfo }
  /** Background work of the host's own failed, such as writing the log. */
  | { type: 'error'; error: ErrorInfo };

export class Events {
  readonly #listeners = new Map<(event: HostEvent) => void, readonly HostEvent['type'][] | undefined>();

  /** False when such an event need not even be built. */
  hasListener(type: HostEvent['type']): boolean {
    for (const types of this.#listeners.values()) if (types?.includes(type) ?? true) return true;
    return false;
  }

  /** Whether a listener has asked for this type by name, and not merely for every event. */
  isAwaited(type: HostEvent['type']): boolean {
    return [...this.#listeners.values()].some((types) => types?.includes(type));
  }

  subscribe(listener: (event: HostEvent) => void, types?: readonly HostEvent['type'][]): () => void {
    this.#listeners.set(listener, types);
    return () => this.#listeners.delete(listener);
  }

  /** Listeners run in a microtask, so that none runs inside a transaction or a change of state. */
  emit(event: HostEvent): void {
    for (const [listener, types] of this.#listeners)
      if (types?.includes(event.type) ?? true) queueMicrotask(() => listener(event));
  }
}

/** For an error in background work, which has no caller to go to. */
export type ReportError = (error: unknown) => void;

/** Keeps a caller's callback from throwing into the host's own work. What it throws is reported. */
export function guarded<Value>(callback: (value: Value) => void, report: ReportError): (value: Value) => void {
  return (value) => {
    try {
      callback(value);
    } catch (error) {
      report(error);
    }
  };
}
