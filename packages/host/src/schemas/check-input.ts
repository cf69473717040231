import {
  expandSchemas,
  type FieldProblem,
  isJsonObject,
  type JsonObject,
  lazy,
  messageOf,
  nearest,
  PlugyardError,
  requiredFields,
  stepsOf,
  withoutExactNumbers,
} from '@plugyard/core';
import type { ErrorObject } from 'ajv';
import { compileSchema, type Validator } from './compile-schema.js';
import { retypeNumbers, toDoubles } from './fit-numbers.js';
import { mapSubschemas } from './subschemas.js';

/** Gives the input as the tool is to get it, or throws INPUT_INVALID. `length` is that of its JSON. It may take any time. */
export type InputCheck = (input: JsonObject, options: { exactNumbers?: boolean; length: number }) => JsonObject;

export interface Receiver {
  name: string;
  /** The input schema as the plugin gave it. */
  schema: JsonObject;
  /** It runs in JavaScript, where parsing the input would round a long number. */
  hasOnlyDoubles: boolean;
}

const MAX_PROBLEMS_SHOWN = 8;
/** Each problem costs memory, so a longer input is checked only as far as its first. */
export const MAX_EXPLAINED_LENGTH = 500_000;
/** Their schemas apply to the same object as the schema that holds them. */
const BRANCHES = new Set(['allOf', 'anyOf', 'oneOf', 'then', 'else', 'dependentSchemas', 'dependencies']);

/**
 * A schema that cannot be compiled must not make a published tool unusable, so `onUnusable` hears why, and only
 * its `required` list is then checked.
 */
export function compileInputCheck(
  { name, schema, hasOnlyDoubles }: Receiver,
  onUnusable: (reason: string) => void,
): InputCheck {
  const compile = (allErrors: boolean): Validator => {
    try {
      return compileWithDefaults(schema, allErrors);
    } catch (error) {
      if (allErrors) onUnusable(messageOf(error));
      return compileSchema({ required: requiredFields(schema) }, allErrors);
    }
  };
  const everyError = compile(true);
  const firstError = lazy(() => compile(false));

  return (given, { exactNumbers = false, length }) => {
    const errorsOf = length > MAX_EXPLAINED_LENGTH ? firstError() : everyError;
    let input = exactNumbers && hasOnlyDoubles ? withoutExactNumbers(given) : given;
    let errors = errorsOf(input);
    const retyped = retypeNumbers(input, errors, exactNumbers);
    if (retyped) [input, errors] = [retyped, errorsOf(retyped)];
    if (errors.length > 0) throw refusal(name, errors, suggestions(errors, input, schema));
    return hasOnlyDoubles ? toDoubles(input, name) : input;
  };
}

/**
 * A tool fills in its own defaults, so a required field that has one may be left out. The schema as given is tried
 * first, since without such a field an input may fit two branches of a `oneOf`.
 */
function compileWithDefaults(given: JsonObject, allErrors: boolean): Validator {
  // An input is always an object, and a plugin that gives another type for it has made a mistake.
  const root = [given.type ?? 'object'].flat().includes('object') ? given : { ...given, type: 'object' };
  const relax = (schema: JsonObject, outer: JsonObject[]): JsonObject => ({
    ...mapSubschemas(schema, (inner, keyword) =>
      keyword === 'if' || keyword === 'not' ? inner : relax(inner, BRANCHES.has(keyword) ? [...outer, schema] : []),
    ),
    ...(Array.isArray(schema.required) && { required: requiredFields(schema, root, outer) }),
  });
  const asGiven = compileSchema(root, allErrors);
  const relaxed = lazy(() => compileSchema(relax(root, []), allErrors));
  return (input) => (asGiven(input).length === 0 ? [] : relaxed()(input));
}

function refusal(tool: string, errors: ErrorObject[], questions: string[]): PlugyardError {
  const problems = [...new Map(errors.map(describeProblem).map((problem) => [problem.message, problem])).values()];
  const fields = problems.slice(0, MAX_PROBLEMS_SHOWN);
  const more = problems.length > fields.length ? `; and ${problems.length - fields.length} more` : '';
  const summary = `The input does not fit ${tool}: ${fields.map(({ message }) => message).join('; ')}${more}.`;
  return new PlugyardError('INPUT_INVALID', [summary, ...questions.slice(0, MAX_PROBLEMS_SHOWN)].join(' '), {
    hint: 'Correct the input and call again. Nothing was run.',
    fields,
  });
}

function describeProblem({ instancePath, keyword, params, message }: ErrorObject): FieldProblem {
  const problem = (what: string | undefined, ...more: string[]): FieldProblem => {
    const path = [...stepsOf(instancePath), ...more].join('.');
    return { path, message: `${path || 'the input'} ${what}` };
  };
  if (keyword === 'required') return problem('is missing', params.missingProperty as string);
  const surplus = (params.additionalProperty ?? params.unevaluatedProperty) as string | undefined;
  return surplus === undefined ? problem(message) : problem('is not a field of this tool', surplus);
}

/** Takes a key for a misspelling of a missing field only if the schema does not declare it. */
function suggestions(errors: ErrorObject[], input: JsonObject, schema: JsonObject): string[] {
  const declared = new Set(
    expandSchemas([schema], schema).flatMap(({ properties, required }) =>
      [isJsonObject(properties) ? Object.keys(properties) : [], required].flat(),
    ),
  );
  const undeclared = Object.keys(input).filter((key) => !declared.has(key));
  const missing = errors
    .filter(({ keyword, instancePath }) => keyword === 'required' && instancePath === '')
    .map(({ params }) => params.missingProperty as string);
  return [...new Set(missing)].flatMap((name) => {
    const typed = undeclared.find((key) => nearest(key, [name]));
    return typed === undefined ? [] : `Did you mean ${name} instead of ${typed}?`;
  });
}
