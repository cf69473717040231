/** Something that the owner allows an instance beyond its manifest. */
export interface Grant {
  /** A `host` may be private. A `public-host` is reached only at public addresses. */
  kind: 'host' | 'public-host' | 'read' | 'write' | 'host-network' | 'sampling';
  /** `HOST[:PORT]`, `*` for every public host, an absolute path, or empty for `host-network` and `sampling`. */
  target: string;
}
