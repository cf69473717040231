import type { ParamsOf } from '@plugyard/host-daemon/client';
import { client, newJobKey } from '../../api/request.js';

/** Resolves with the run's id as soon as it is under way. It is a job, so it goes on without the page. */
export function startRun<Name extends 'workflows.run' | 'workflows.resume'>(
  name: Name,
  params: ParamsOf<Name>,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const leave = new AbortController();
    const onEvent = ({ run }: { run?: { id: string } }): void => {
      if (!run) return;
      resolve(run.id);
      leave.abort();
    };
    client
      .call(name, params, { job: newJobKey(), signal: leave.signal, onEvent })
      .then(({ id }) => resolve(id), reject);
  });
}
