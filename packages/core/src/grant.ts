/** Something that the owner allows an instance beyond its manifest. */
export interface Grant {
  kind: 'host' | 'read' | 'write' | 'host-network';
  /** `HOST[:PORT]`, an absolute path, or empty for `host-network`. */
  target: string;
}
