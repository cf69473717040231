export interface JailOptions {
  /** Folders that are never visible, except for the `access` folders beneath them. */
  hidden?: readonly string[];
}
