/**
 * Returns a function that is true at most `perSecond` times a second. `onFull` runs once in each second that hits the
 * limit. It needs no timer, so it works inside a loop that never yields.
 */
export function createThrottle(perSecond: number, onFull?: () => void): () => boolean {
  let secondStart = Number.NEGATIVE_INFINITY;
  let count = 0;
  return () => {
    const now = performance.now();
    if (now - secondStart >= 1000) [secondStart, count] = [now, 0];
    if (++count === perSecond + 1) onFull?.();
    return count <= perSecond;
  };
}
