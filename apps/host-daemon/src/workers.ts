import type { Checkup } from '@plugyard/host';
import type { PoolStatus } from '@plugyard/remote-workers';

/** A daemon without a queue has no `queue`, and no workers. */
export type WorkersStatus = Omit<PoolStatus, 'queue'> & Partial<Pick<PoolStatus, 'queue'>>;

export function withWorkerChecks(checkup: Checkup, { queue, workers }: WorkersStatus): Checkup {
  if (!queue) return checkup;
  const depth = `${queue.depth} ${queue.depth === 1 ? 'call is' : 'calls are'} waiting.`;
  const checks = [...checkup.checks];
  if (queue.isReachable) {
    checks.push({ name: 'queue', status: 'ok', detail: `${queue.address} answers. ${depth}` });
  } else {
    const cure = "Start Redis. The daemon's log has the cause, and work resumes by itself.";
    checks.push({ name: 'queue', status: 'failed', detail: `${queue.address} cannot be reached. ${depth}`, cure });
  }
  for (const { name, running, slots, isDraining } of workers) {
    const detail = `${name} has ${running} of ${slots} slots in use${isDraining ? ', and is draining' : ''}.`;
    checks.push({ name: 'worker', status: 'ok', detail });
  }
  if (workers.length === 0) {
    const cure = 'Start one with: plugyard worker --queue URL --daemon URL';
    checks.push({ name: 'worker', status: 'warning', detail: 'No worker is connected.', cure });
  }
  return { ok: checkup.ok && queue.isReachable, checks };
}
