import { type FileIssue, PlugyardError } from '@plugyard/core';

const MAX_PROBLEMS = 100;

export interface Place {
  line: number;
  column?: number;
  /** Such as `nodes.pull.input.path`. Empty for the file as a whole. */
  field: string;
}

/** Collects a file's problems, to be thrown together as `WORKFLOW_INVALID`. */
export class Problems {
  readonly #file: string;
  readonly #issues: FileIssue[] = [];

  constructor(file: string) {
    this.#file = file;
  }

  /** Throws at the hundredth problem, since nobody reads more and finding them takes time. */
  add({ line, column, field }: Place, message: string, hint: string): void {
    this.#issues.push({ file: this.#file, line, column, ...(field && { field }), message, cure: hint });
    if (this.#issues.length === MAX_PROBLEMS) throw this.#toError(`at least ${MAX_PROBLEMS} problems`);
  }

  /** For a problem that leaves nothing else to check. */
  stop(place: Place, message: string, hint: string): never {
    this.add(place, message, hint);
    throw this.#toError();
  }

  throwIfAny(): void {
    if (this.#issues.length > 0) throw this.#toError();
  }

  #toError(count = this.#issues.length === 1 ? 'a problem' : `${this.#issues.length} problems`): PlugyardError {
    const issues = this.#issues.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0));
    return new PlugyardError('WORKFLOW_INVALID', `${this.#file} has ${count}.`, { issues, hint: 'Nothing was run.' });
  }
}
