import type { Worker } from 'node:worker_threads';

/**
 * V8 aborts the whole process when one large allocation, such as a growing array's, crosses a thread's heap limit. So
 * that limit is set well above the plugin's, as a last resort, and the host ends the thread before it gets there.
 */
export const HEAP_HEADROOM = 4;

/** V8 also aborts when a single array outgrows its largest size, which takes more than this. */
const MAX_BURST_MB = 1024;
const SAMPLE_MS = 50;
const BUSY_UTILIZATION = 0.9;

/**
 * A thread that never yields cannot report its memory, and Node 20 cannot ask for it. What the process gains while
 * the thread blocks its event loop is therefore charged to the thread.
 */
export function watchBursts(worker: Worker, limitMb: number, onOver: (burstLimitMb: number) => void): void {
  const burstLimitMb = Math.min(limitMb, MAX_BURST_MB);
  let lastSample = worker.performance.eventLoopUtilization();
  let restingBytes = process.memoryUsage.rss();
  const timer = setInterval(() => {
    const isBusy = worker.performance.eventLoopUtilization(lastSample).utilization > BUSY_UTILIZATION;
    lastSample = worker.performance.eventLoopUtilization();
    const bytes = process.memoryUsage.rss();
    if (!isBusy) restingBytes = bytes;
    if (bytes - restingBytes <= burstLimitMb * 2 ** 20) return;
    clearInterval(timer);
    onOver(burstLimitMb);
  }, SAMPLE_MS).unref();
  worker.once('exit', () => clearInterval(timer));
}
