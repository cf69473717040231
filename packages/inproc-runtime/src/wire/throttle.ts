/**
 * Returns a gate that opens `perSecond` times in each second. `onFull` runs once for each second in which it closes.
 * It needs no timer, so it holds inside a loop that never yields.
 */
export function createThrottle(perSecond: number, onFull: () => void): () => boolean {
  let secondStart = Number.NEGATIVE_INFINITY;
  let count = 0;
  return () => {
    const now = performance.now();
    if (now - secondStart >= 1000) [secondStart, count] = [now, 0];
    if (++count === perSecond + 1) onFull();
    return count <= perSecond;
  };
}
