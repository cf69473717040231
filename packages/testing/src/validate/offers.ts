import { type Dialect, dialectOf, type JsonObject, lazy, messageOf } from '@plugyard/core';
import type { PluginInfo } from '@plugyard/host';
import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { type Check, judge, type Problem, passed } from './check.js';

export function checkTools(name: string, { tools, toolProblems }: PluginInfo): Check {
  const hint = 'Provide it in the code, or take it out of the manifest.';
  const missing = toolProblems.filter(({ kind }) => kind === 'missing').map(({ message }) => ({ message, hint }));
  const remarks: Problem[] = [
    ...toolProblems.filter(({ kind }) => kind === 'undeclared'),
    ...tools
      .filter(({ description }) => description.trim() === '')
      .map(({ localName }) => ({ message: `Tool ${localName} has no description, which a model needs to choose it.` })),
  ];
  if (missing.length + remarks.length > 0) return judge(name, missing, remarks);
  return passed(name, tools.map(({ localName }) => localName).join(', ') || 'It has none.');
}

export function checkCommands(name: string, { missingCommands }: PluginInfo): Check {
  const hint = 'Register it with ctx.commands.register, or take it out of the manifest.';
  return judge(
    name,
    missingCommands.map((command) => ({
      message: `/${command} is declared, but the code does not register it.`,
      hint,
    })),
  );
}

/** Only warnings: the host repairs an invalid schema, or checks less of the input. */
export function checkSchemas(name: string, { tools, toolProblems }: PluginInfo): Check {
  const uncompilable = tools.flatMap(({ localName, inputSchema }) => {
    const fault = faultIn(inputSchema);
    return fault ? [{ message: `Tool ${localName}: its input schema is not valid JSON Schema: ${fault}` }] : [];
  });
  return judge(name, [], [...toolProblems.filter(({ kind }) => kind === 'odd-schema'), ...uncompilable]);
}

const AJV_OPTIONS = { strict: false, validateFormats: false, addUsedSchema: false, logger: false } as const;
/** Ajv has no meta-schema of draft-04, and a later one would find faults in a sound schema. */
const VALIDATORS: Record<Dialect, (() => Ajv) | undefined> = {
  'draft-04': undefined,
  'draft-06': lazy(() => new Ajv(AJV_OPTIONS)),
  'draft-07': lazy(() => new Ajv(AJV_OPTIONS)),
  '2019-09': lazy(() => new Ajv2019(AJV_OPTIONS)),
  '2020-12': lazy(() => new Ajv2020(AJV_OPTIONS)),
};

function faultIn(given: JsonObject): string | undefined {
  const { $schema: _, ...schema } = given;
  const ajv = VALIDATORS[dialectOf(given)]?.();
  if (!ajv) return undefined;
  try {
    ajv.compile(schema);
    return undefined;
  } catch (error) {
    return messageOf(error)
      .replace(/^schema is invalid: data\/?/, '')
      .split(', data')[0];
  } finally {
    ajv.removeSchema(schema);
  }
}
