import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import type { JsonObject } from '@plugyard/core';

const MAX_KEPT = 5000;

export type OutputCheck = (data: unknown) => boolean;

/** Compiles output schemas as a client does, which fails its whole list over one that does not compile. */
export class OutputSchemas {
  #compiler = new AjvJsonSchemaValidator();
  readonly #compiled = new Map<string, OutputCheck | undefined>();

  /** Undefined for a schema that cannot be listed. */
  checkFor(schema: JsonObject): OutputCheck | undefined {
    // A format is only a note, and Ajv warns on the console of each that it does not know.
    const json = JSON.stringify(schema, (key, value: unknown) =>
      key === 'format' && typeof value === 'string' ? undefined : value,
    );
    if (!this.#compiled.has(json)) {
      if (this.#compiled.size >= MAX_KEPT) this.#forget();
      this.#compiled.set(json, this.#compile(json));
    }
    return this.#compiled.get(json);
  }

  #compile(json: string): OutputCheck | undefined {
    try {
      const validate = this.#compiler.getValidator(JSON.parse(json) as object);
      return (data) => validate(data).valid;
    } catch {
      return undefined;
    }
  }

  #forget(): void {
    this.#compiled.clear();
    this.#compiler = new AjvJsonSchemaValidator();
  }
}
