import type { CallContext, Progress, TraceContext } from '@plugyard/core';
import type { Wait } from './wait.js';

/** One caller's use of a tool, a prompt or a resource, however many requests that takes. */
export interface Operation {
  /** The same for every use of one tool, for remembering whether that tool asks questions. */
  kind: string;
  wait: Wait;
  context: CallContext | undefined;
  trace?: TraceContext;
  onProgress: ((progress: Progress) => void) | undefined;
}
