import type { GrantRequest } from '@plugyard/host';

/** `request` with `change` applied to each path that does not start with `~`. */
export function mapGrantedPaths(request: GrantRequest, change: (path: string) => string): GrantRequest {
  const map = (paths: string[] | undefined): string[] | undefined =>
    paths?.map((path) => (/^~($|[/\\])|^\s*$/.test(path) ? path : change(path)));
  return { ...request, read: map(request.read), write: map(request.write) };
}

/** One request for all that these ask. Undefined if they ask for nothing. */
export function mergeGrants(...requests: (GrantRequest | undefined)[]): GrantRequest | undefined {
  const merged: Record<string, string[] | true> = {};
  for (const [key, value] of requests.flatMap((request) => Object.entries(request ?? {}))) {
    const held = merged[key];
    if (value === true) merged[key] = true;
    else if (value?.length) merged[key] = [...(Array.isArray(held) ? held : []), ...value];
  }
  return Object.keys(merged).length > 0 ? merged : undefined;
}
