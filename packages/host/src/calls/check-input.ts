import { createContext, Script } from 'node:vm';
import { type JsonObject, lazy, messageOf, nearest, PlugyardError, type Tool } from '@plugyard/core';
import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';

/** Throws INPUT_INVALID, with every problem, unless the input fits. */
export type InputCheck = (input: JsonObject) => void;

const MAX_PROBLEMS_SHOWN = 8;
const PATTERN_TIMEOUT_MS = 1000;

// Schemas come from plugins as they are: unknown keywords and formats are notes, and nothing is ever fetched.
const AJV_OPTIONS: Options = {
  strict: false,
  allErrors: true,
  validateFormats: false,
  validateSchema: false,
  meta: false,
  logger: false,
  ownProperties: true,
};

/**
 * A schema that cannot be compiled must not make a published tool unusable, so `onUnusable` hears why, and only
 * its `required` list is then checked.
 */
export function compileInputCheck(tool: Tool, given: JsonObject, onUnusable: (reason: string) => void): InputCheck {
  const { $schema: dialect, $async: _, ...schema } = given;
  const isOldDraft = typeof dialect === 'string' && /draft-0[4-7]|2019-09/.test(dialect);
  const Validator = isOldDraft ? Ajv : Ajv2020;
  let validate: ValidateFunction;
  try {
    // An instance for each tool, so that two schemas with one `$id` never meet.
    validate = new Validator(AJV_OPTIONS).compile(schema);
  } catch (error) {
    onUnusable(messageOf(error));
    const required = Array.isArray(schema.required) ? schema.required.filter((key) => typeof key === 'string') : [];
    validate = new Validator(AJV_OPTIONS).compile({ required });
  }
  const hasPatterns = /"pattern(Properties)?":/.test(JSON.stringify(schema));
  return (input) => {
    if (hasPatterns ? withinTimeLimit(() => validate(input), tool) : validate(input)) return;
    const problems = [...new Set(validate.errors?.map((error) => describeProblem(error, input)))];
    const more = problems.length > MAX_PROBLEMS_SHOWN ? `; and ${problems.length - MAX_PROBLEMS_SHOWN} more` : '';
    throw new PlugyardError(
      'INPUT_INVALID',
      `The input does not fit ${tool.name}: ${problems.slice(0, MAX_PROBLEMS_SHOWN).join('; ')}${more}.`,
      { hint: 'Correct the input and call again. Nothing was run.' },
    );
  };
}

const watchdog = lazy(() => ({ context: createContext(), script: new Script('work()') }));

/** A plugin's regular expression runs in the host, where one that backtracks without end would stop every plugin. */
function withinTimeLimit(work: () => boolean, tool: Tool): boolean {
  const { context, script } = watchdog();
  context.work = work;
  try {
    return script.runInContext(context, { timeout: PATTERN_TIMEOUT_MS }) as boolean;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new PlugyardError('INPUT_INVALID', `A pattern in the schema of ${tool.name} takes too long on this input.`, {
      hint: "Try shorter input, and tell the plugin's author.",
    });
  } finally {
    context.work = undefined;
  }
}

function describeProblem({ instancePath, keyword, params, message }: ErrorObject, input: JsonObject): string {
  const path = instancePath.split('/').slice(1);
  const field = (...more: string[]): string => [...path, ...more].join('.') || 'the input';
  switch (keyword) {
    case 'required': {
      const missing = params.missingProperty as string;
      const slip = path.length === 0 ? Object.keys(input).find((key) => nearest(key, [missing])) : undefined;
      return `${field(missing)} is missing${slip === undefined ? '' : `, and ${slip} may be a slip for it`}`;
    }
    case 'additionalProperties':
      return `${field(params.additionalProperty as string)} is not a field of this tool`;
    case 'enum':
      return `${field()} must be one of ${(params.allowedValues as unknown[]).map((value) => JSON.stringify(value)).join(', ')}`;
    default:
      return `${field()} ${message}`;
  }
}
