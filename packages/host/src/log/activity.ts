import type { CallTiming } from './call-log.js';

/** A fixed number of calls, and not a span of time, so that the cost is bounded and a quiet home still has a chart. */
export const ACTIVITY_CALLS = 1000;
const MOST_BUCKETS = 48;
const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const BUCKET_SIZES = [
  ...[1, 2, 5, 10, 15, 30].map((count) => count * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

export interface CallFigures {
  calls: number;
  failed: number;
  /** Absent when no call has ended. */
  medianMs?: number;
  p95Ms?: number;
}

export interface Activity extends CallFigures {
  bucketMs: number;
  /** Oldest first, without gaps, and ending with the newest call. Empty when there is none. */
  buckets: (CallFigures & { at: string })[];
}

export function activityOf(calls: CallTiming[]): Activity {
  if (calls.length === 0) return { ...figuresOf([]), bucketMs: MINUTE, buckets: [] };
  const times = calls.map(({ startedAt }) => startedAt);
  const newest = Math.max(...times);
  const leastMs = (newest - Math.min(...times)) / (MOST_BUCKETS - 1);
  const bucketMs = BUCKET_SIZES.find((size) => size >= leastMs) ?? Math.ceil(leastMs / DAY) * DAY;
  const first = Math.floor(newest / bucketMs) - MOST_BUCKETS + 1;
  const buckets = Array.from({ length: MOST_BUCKETS }, (): CallTiming[] => []);
  for (const call of calls) buckets[Math.floor(call.startedAt / bucketMs) - first]?.push(call);
  return {
    ...figuresOf(calls),
    bucketMs,
    buckets: buckets.map((bucket, index) => ({
      at: new Date((first + index) * bucketMs).toISOString(),
      ...figuresOf(bucket),
    })),
  };
}

function figuresOf(calls: CallTiming[]): CallFigures {
  const durations = calls.flatMap(({ durationMs }) => durationMs ?? []).sort((a, b) => a - b);
  const percentile = (share: number): number | undefined => durations[Math.ceil(durations.length * share) - 1];
  return {
    calls: calls.length,
    failed: calls.filter(({ failed }) => failed).length,
    ...(durations.length > 0 && { medianMs: percentile(0.5), p95Ms: percentile(0.95) }),
  };
}
