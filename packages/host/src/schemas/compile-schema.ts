import {
  copyJson,
  type Dialect,
  dialectOf,
  ExactNumber,
  findExactNumber,
  isJsonInteger,
  type Json,
  type JsonObject,
  stepsOf,
  valueAt,
  mapMembers,
} from '@plugyard/core';
import { Ajv, type ErrorObject, type FuncKeywordDefinition, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { DataValidateFunction } from 'ajv/dist/types/index.js';
import { rewriteSchema, withoutIgnoredKeywords } from './subschemas.js';
import { VALUE_KEYWORDS } from './value-keywords.js';

/** Gives the problems with the input, if any. */
export type Validator = (input: JsonObject) => ErrorObject[];

/** `this` of a keyword's function. Ajv is given stand-ins for exact numbers, and `exact` is the input that has them. */
interface Validation {
  exact: JsonObject | undefined;
}

// Schemas come from plugins as they are: unknown keywords and formats are notes, and nothing is ever fetched.
const AJV_OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  validateSchema: false,
  meta: false,
  logger: false,
  ownProperties: true,
  passContext: true,
};

/** `lacks` lists the keywords that the class knows and the dialect does not. */
const DIALECTS: Record<Dialect, { Class: typeof Ajv; lacks: string[] }> = {
  'draft-04': { Class: Ajv, lacks: ['if', 'const', 'contains', 'propertyNames'] },
  'draft-06': { Class: Ajv, lacks: ['if'] },
  'draft-07': { Class: Ajv, lacks: [] },
  '2019-09': { Class: Ajv2019, lacks: [] },
  '2020-12': { Class: Ajv2020, lacks: [] },
};

/** Compiles a schema by the rules of its own dialect, or throws. Without `allErrors`, it stops at the first problem. */
export function compileSchema(given: JsonObject, allErrors: boolean): Validator {
  const dialect = dialectOf(given);
  const { Class, lacks } = DIALECTS[dialect];
  // An instance for each schema, so that two with one `$id` never meet. Ajv's keyword `id` only throws.
  const ajv = new Class({ ...AJV_OPTIONS, allErrors, schemaId: dialect === 'draft-04' ? 'id' : '$id' }).removeKeyword(
    'id',
  );
  for (const keyword of Object.keys(VALUE_KEYWORDS)) ajv.removeKeyword(keyword).addKeyword(define(keyword));
  for (const keyword of lacks) ajv.removeKeyword(keyword);

  const {
    $schema: _,
    $async: __,
    ...schema
  } = rewriteSchema(given, (part) =>
    mapMembers(withoutIgnoredKeywords(part, dialect), (argument, keyword) =>
      argument instanceof ExactNumber && !(keyword in VALUE_KEYWORDS) ? Number(argument.text) : argument,
    ),
  );
  const validate = ajv.compile(schema);
  return (input) => {
    const validation: Validation = { exact: findExactNumber(input) && input };
    if (validate.call(validation, validation.exact ? copyJson(input, toStandIn) : input)) return [];
    const { errors } = validate;
    // Ajv would keep them until the next call.
    validate.errors = null;
    return errors ?? [];
  };
}

/** Only `type` looks at a stand-in. */
function toStandIn(value: unknown): unknown {
  return value instanceof ExactNumber ? (isJsonInteger(value) ? 1 : 0.5) : value;
}

function define(keyword: string): FuncKeywordDefinition {
  return {
    keyword,
    compile(argument: Json, schema) {
      const test = VALUE_KEYWORDS[keyword]?.(argument, schema);
      const validate: DataValidateFunction = function (this: Validation, data: Json, place) {
        // Under `propertyNames` a string is a key, which is not the value at the path.
        const isGiven = !this.exact || typeof data === 'string';
        const message = test?.(
          isGiven ? data : (valueAt(this.exact ?? null, stepsOf(place?.instancePath ?? '')) ?? null),
        );
        if (message !== undefined) validate.errors = [{ keyword, message, params: {} }];
        return message === undefined;
      };
      return validate;
    },
  };
}
