/** Collects undo steps. Closing runs them newest first, each even if another fails, and is safe to repeat. */
export class Scope implements AsyncDisposable {
  readonly #steps: (() => unknown)[] = [];
  #closing: Promise<void> | undefined;

  defer(step: () => unknown): void {
    if (this.#closing) throw new Error('This scope is already closed.');
    this.#steps.push(step);
  }

  /** Rejects with the error of the step that failed, or with an `AggregateError` when several did. */
  close(): Promise<void> {
    this.#closing ??= this.#unwind();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #unwind(): Promise<void> {
    const errors: unknown[] = [];
    for (const step of this.#steps.splice(0).reverse()) {
      try {
        await step();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length === 1) throw errors[0];
    if (errors.length > 1) throw new AggregateError(errors, 'Several clean-up steps failed.');
  }
}
