/** The operation `GROUP.NAME` is served as `POST /api/GROUP/NAME`. */
export function routeOf(operation: string): string {
  return `/api/${operation.replace('.', '/')}`;
}

type Members = Record<string, unknown>;

/** Where an operation's method is in an `Api`. The group `host` is the `Api` itself. Creates a missing group. */
export function placeOf(operation: string, api: object): [group: Members, method: string] {
  const [group = '', method = ''] = operation.split('.');
  return [(group === 'host' ? api : ((api as Members)[group] ??= {})) as Members, method];
}

/** Makes an operation a job, which goes on when its connection closes. Its value is the job's key. */
export const JOB_HEADER = 'plugyard-job';
