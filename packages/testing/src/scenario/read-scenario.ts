import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type FileIssue, isJsonObject, type Json, type JsonObject, messageOf, PlugyardError } from '@plugyard/core';
import { isLossyNumber, MAX_YAML_BYTES, type ParsedYaml, parseYaml } from '@plugyard/workflow/yaml';
import { Ajv, type ErrorObject } from 'ajv';
import { type Document, isNode, isPair, isScalar, visit } from 'yaml';
import type { StartOptions } from '../test-plugin.js';
import { FIXTURES, FORMATS, GRANTS, LIST, MAP, mapOf, TEXT, TEXT_MAP, TIME } from './fields.js';
import { STEPS } from './steps.js';

export interface Scenario extends Pick<StartOptions, 'settings' | 'grants' | 'from' | 'fetch'> {
  name: string;
  now?: string;
  steps: { kind: string; line: number; fields: JsonObject }[];
}

type Path = (string | number)[];
type Problem = { path: Path; message: string };

/** The maps whose values are text, however they look: a setting reads its own type from that. */
const TEXT_MAPS = ['settings', 'set', 'headers'];
const SCENARIO = mapOf(
  {
    name: TEXT,
    settings: TEXT_MAP,
    grants: GRANTS,
    from: TEXT,
    now: TIME,
    fetch: FIXTURES,
    steps: { ...LIST, minItems: 1, description: 'a list of at least one step' },
  },
  'steps',
);
const STEP_SCHEMAS = new Map(
  Object.entries(STEPS).map(([name, { fields }]) => [name, mapOf({ ...fields, expect: MAP })]),
);
const ajv = new Ajv({
  allErrors: true,
  verbose: true,
  strict: false,
  meta: false,
  validateSchema: false,
  formats: FORMATS,
});

/** Throws `INPUT_INVALID` with every problem and its line. */
export async function readScenario(file: string): Promise<Scenario> {
  const { document, positionAt, value } = await readYaml(file);
  const lineOf = (path: Path): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return positionAt(node.range[0]).line;
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };

  const steps = isJsonObject(value) && Array.isArray(value.steps) ? value.steps : [];
  const problems = [...check(SCENARIO, value, []), ...steps.flatMap((step, at) => checkStep(step, ['steps', at]))];
  const issues = problems.map(({ path, message }) => ({ file, line: lineOf(path), message }));
  if (issues.length > 0 || !isJsonObject(value)) throw invalid(file, issues);
  return {
    name: basename(file),
    ...value,
    steps: steps
      .filter(isJsonObject)
      .map((fields, at) => ({ kind: kindsOf(fields)[0] ?? '', line: lineOf(['steps', at]), fields })),
  };
}

async function readYaml(file: string): Promise<ParsedYaml & { value: Json }> {
  try {
    // One byte past the limit is enough for the parser to refuse the file.
    const parsed = parseYaml(await buffer(createReadStream(file, { end: MAX_YAML_BYTES })), {
      syntax: { merge: true },
      fail({ line }, message, hint) {
        throw invalid(file, [{ file, line, message: `${message} ${hint}` }]);
      },
    });
    return { ...parsed, value: toJson(parsed.document) };
  } catch (error) {
    throw error instanceof PlugyardError ? error : invalid(file, [{ file, message: messageOf(error) }]);
  }
}

/** What would lose characters as a number, such as `007` or a phone number, stays text. */
function toJson(document: Document): Json {
  visit(document, {
    Scalar(position, node, path) {
      if (position === 'key' || typeof node.value === 'string') return;
      const holder = path.at(-3);
      const isText =
        isPair(holder) && isScalar(holder.key) && TEXT_MAPS.includes(String(holder.key.value)) && !isInData(path);
      if (isText || isLossyNumber(node.value, node.source ?? '')) node.value = node.value === null ? '' : node.source;
    },
  });
  return JSON.parse(JSON.stringify(document.toJS() ?? null)) as Json;
}

/** Below these keys, all is the plugin's own data. */
function isInData(path: readonly unknown[]): boolean {
  return path.some(
    (node) => isPair(node) && isScalar(node.key) && /^(input|expect|json)$/.test(String(node.key.value)),
  );
}

function kindsOf(step: JsonObject): string[] {
  return Object.keys(step).filter((key) => STEP_SCHEMAS.has(key));
}

function checkStep(step: Json, path: Path): Problem[] {
  const [kind = '', second] = isJsonObject(step) ? kindsOf(step) : [];
  const schema = STEP_SCHEMAS.get(kind);
  if (second) return [{ path, message: `One step has both ${kind} and ${second}. Start each step with "- ".` }];
  return schema
    ? check(schema, step, path)
    : [{ path, message: `A step needs one of these keys: ${[...STEP_SCHEMAS.keys()].join(', ')}.` }];
}

function check(schema: JsonObject, value: Json, base: Path): Problem[] {
  const fitsSchema = ajv.compile(schema);
  return fitsSchema(value) ? [] : (fitsSchema.errors ?? []).map((error) => explain(error, base));
}

function explain({ instancePath, keyword, params, parentSchema }: ErrorObject, base: Path): Problem {
  const path = [...base, ...instancePath.split('/').slice(1)];
  if (keyword === 'required') return { path, message: `"${params.missingProperty}" is missing.` };
  const subject = path.length > 0 ? `"${path.at(-1)}"` : 'A scenario';
  if (keyword !== 'additionalProperties') return { path, message: `${subject} must be ${parentSchema?.description}.` };
  const key = String(params.additionalProperty);
  const known = Object.keys(parentSchema?.properties ?? {}).join(', ');
  return { path: [...path, key], message: `"${key}" is not a key here. The keys are ${known}.` };
}

function invalid(file: string, issues: FileIssue[]): PlugyardError {
  return new PlugyardError('INPUT_INVALID', `${file} is not a valid scenario.`, { issues });
}
