export interface Deferred<T> {
  promise: Promise<T>;
  resolve: (value: T) => void;
  reject: (reason: unknown) => void;
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<T = void>(): Deferred<T> {
  let resolve!: Deferred<T>['resolve'];
  let reject!: Deferred<T>['reject'];
  const promise = new Promise<T>((onResolve, onReject) => {
    resolve = onResolve;
    reject = onReject;
  });
  return { promise, resolve, reject };
}

/** Stops waiting for `work` when `signal` fires, and rejects with its reason. The work itself goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Settles as `work` does, or as `onTimeout` does once `timeoutMs` has passed. */
export function withDeadline<T, U>(work: Promise<T>, timeoutMs: number, onTimeout: () => U): Promise<T | U> {
  const expired = deferred();
  const timer = setTimeout(expired.resolve, timeoutMs);
  return Promise.race([work, expired.promise.then(onTimeout)]).finally(() => clearTimeout(timer));
}

/** Makes `make` run on first use only. Heavy modules load through this, so that a short command stays short. */
export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/**
 * Aborts `controller` when any of `signals` fires, until the returned function is called. For use with a long-lived
 * signal, on which `AbortSignal.any` leaves something behind each time.
 */
export function abortWith(controller: AbortController, ...signals: (AbortSignal | undefined)[]): () => void {
  const abort = (): void => controller.abort(signals.find((signal) => signal?.aborted)?.reason);
  for (const signal of signals) signal?.addEventListener('abort', abort);
  if (signals.some((signal) => signal?.aborted)) abort();
  return () => {
    for (const signal of signals) signal?.removeEventListener('abort', abort);
  };
}
