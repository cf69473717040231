/** Something that the owner allows an instance beyond its manifest. */
export interface Grant {
  /** A `host` may be private. A `public-host` is reached only at public addresses. */
  kind: 'host' | 'public-host' | 'read' | 'write' | 'host-network' | 'sampling';
  /** `HOST[:PORT]`, `*` for every public host, an absolute path, or empty for `host-network` and `sampling`. */
  target: string;
}

export const GRANT_VERBS: Record<Grant['kind'], string> = {
  host: 'Reach',
  'public-host': 'Reach the public host',
  read: 'Read',
  write: 'Read and write',
  'host-network': "Use the host's own network",
  sampling: "Use the calling client's model",
};

export function describeGrant({ kind, target }: Grant): string {
  return target === '*' ? 'Reach every public host' : `${GRANT_VERBS[kind]} ${target}`.trim();
}
