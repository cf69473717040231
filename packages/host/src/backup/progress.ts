import { formatBytes } from '@plugyard/core';
import type { Watch } from '../installs/watch.js';

const REPORT_EVERY_MS = 100;

/** Returns a function that counts bytes as done. It reports the progress now and then, and throws on a cancel. */
export function countBytes(doing: string, total: number, { signal, onProgress }: Watch): (bytes: number) => void {
  let [done, reportedAt] = [0, -Infinity];
  return (bytes) => {
    signal?.throwIfAborted();
    done = Math.min(done + bytes, total);
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    onProgress?.({ fraction: done / (total || 1), message: `${doing}: ${formatBytes(done)} of ${formatBytes(total)}` });
  };
}
