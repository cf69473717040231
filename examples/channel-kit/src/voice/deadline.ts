/** Not `AbortSignal.timeout`: inside `AbortSignal.any`, Node 20 collects it as garbage, and it never fires. */
export function withDeadline(signal: AbortSignal, ms: number): AbortSignal {
  const deadline = new AbortController();
  setTimeout(() => deadline.abort(new Error('The time ran out.')), ms).unref();
  return AbortSignal.any([signal, deadline.signal]);
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
