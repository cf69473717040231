import type { FileIssue } from '@plugyard/core';
import { fieldName, type Locate, type Path } from './source-text.js';

/** A manifest that failed its schema: anything may be absent, but what is there has the right JSON type. */
export type Draft<T> = T extends (infer Item)[]
  ? Draft<Item>[]
  : T extends object
    ? { [Key in keyof T]?: Draft<T[Key]> }
    : T;

type Severity = 'error' | 'warning' | 'lint';

/** A path in the document, or an offset in its text. */
type Place = Path | number;

/** Collects a manifest's problems. A field keeps only its first problem of each severity, which causes the rest. */
export class Report {
  /** Maps a path in the upgraded manifest back to the path in the file. */
  toWrittenPath = (path: Path): Path => path;
  readonly #locate: Locate;
  readonly #closed = new Set<string>();
  readonly #found: Record<Severity, Map<string | number, FileIssue>> = {
    error: new Map(),
    warning: new Map(),
    lint: new Map(),
  };

  constructor(locate: Locate) {
    this.#locate = locate;
  }

  /** The plugin cannot be loaded. */
  error(place: Place, message: string, hint: string): void {
    this.#add('error', place, message, hint);
  }

  /** Something is ignored. */
  warn(place: Place, message: string, hint: string): void {
    this.#add('warning', place, message, hint);
  }

  /** The plugin loads, and its author should still fix this. */
  lint(place: Place, message: string, hint: string): void {
    this.#add('lint', place, message, hint);
  }

  /** Drops later problems at or below `path`, which would only be consequences of one already reported. */
  close(path: Path): void {
    this.#closed.add(fieldName(path));
  }

  get failed(): boolean {
    return this.#found.error.size > 0;
  }

  /** In the order of the file. */
  list(severity: Severity): FileIssue[] {
    return [...this.#found[severity].values()].sort(
      (a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0),
    );
  }

  #add(severity: Severity, place: Place, message: string, hint: string): void {
    if (typeof place !== 'number' && place.some((_, end) => this.#closed.has(fieldName(place.slice(0, end + 1)))))
      return;
    const where = this.#locate(typeof place === 'number' ? place : this.toWrittenPath(place));
    const key = typeof place === 'number' ? place : (where.field ?? '');
    if (!this.#found[severity].has(key)) this.#found[severity].set(key, { ...where, message, cure: hint });
  }
}

/** The members of an object that may be absent. */
export function entriesOf<T>(record: Record<string, T | undefined> | undefined): [string, T][] {
  return Object.entries(record ?? {}).filter((entry): entry is [string, T] => entry[1] !== undefined);
}
