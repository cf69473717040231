// scripts/generate.mjs writes this module from the return types of `Api`.

/** JSON Schemas by component name: `OPERATION.result` for each operation, and the named types that those refer to. */
export const RESULT_SCHEMAS: Record<string, object>;
