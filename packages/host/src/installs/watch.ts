import type { Progress } from '@plugyard/core';

/** For work that takes a while. */
export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** The same options, with a signal that also fires when the host closes. */
export function untilClosed<T extends Watch>(closing: AbortSignal, watch = {} as T): T & { signal: AbortSignal } {
  return { ...watch, signal: watch.signal ? AbortSignal.any([watch.signal, closing]) : closing };
}
