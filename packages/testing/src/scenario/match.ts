import { isJsonObject, type Json, type JsonObject, memberOf } from '@plugyard/core';
import { diffLines } from 'diff';
import { stringify } from 'yaml';

/** Nothing if `actual` fits `expected`. Otherwise a diff of the two as YAML, with `-` for what was expected. */
export function mismatch(expected: Json, actual: Json): string | undefined {
  if (fits(expected, actual)) return undefined;
  const toYaml = (value: Json | undefined): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
  return diffLines(toYaml(expected), toYaml(project(expected, actual)))
    .map(({ added, removed, value }) => value.replace(/^(?=.)/gm, added ? '+ ' : removed ? '- ' : '  '))
    .join('')
    .trimEnd();
}

/** A map fits if the listed keys do, and a list if all of its items do. `null` also fits what is absent. */
function fits(expected: Json, actual: Json | undefined): boolean {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) && actual.length === expected.length && expected.every((item, at) => fits(item, actual[at]))
    );
  }
  if (!isJsonObject(expected)) return expected === (actual ?? null);
  if (isMatcher(expected))
    return Object.entries(expected).every(([name, operand]) => MATCHERS[name]?.(operand, actual));
  return isJsonObject(actual) && Object.entries(expected).every(([key, value]) => fits(value, memberOf(actual, key)));
}

const MATCHERS: Record<string, (operand: Json, actual: Json | undefined) => boolean> = {
  $contains: (part, actual) =>
    Array.isArray(actual)
      ? actual.some((item) => fits(part, item))
      : typeof actual === 'string' && typeof part !== 'object' && actual.includes(String(part)),
  $matches: (pattern, actual) =>
    typeof actual === 'string' && typeof pattern === 'string' && new RegExp(pattern).test(actual),
};

function isMatcher(expected: JsonObject): boolean {
  const keys = Object.keys(expected);
  return keys.length > 0 && keys.every((key) => Object.hasOwn(MATCHERS, key));
}

/** `actual` in the shape of `expected`, so that a diff shows only what is wrong. */
function project(expected: Json, actual: Json | undefined): Json | undefined {
  if (fits(expected, actual)) return expected;
  if (Array.isArray(expected) && Array.isArray(actual)) {
    return actual.map((item, at) => (at < expected.length ? (project(expected[at] ?? null, item) ?? null) : item));
  }
  if (!isJsonObject(expected) || !isJsonObject(actual) || isMatcher(expected)) return actual;
  const listed = Object.entries(expected).map(([key, value]) => [key, project(value, memberOf(actual, key))] as const);
  // When a key is missing, the others may show why: an error, or the right spelling.
  const isLacking = listed.some(([, value]) => value === undefined);
  const others = isLacking ? Object.entries(actual).filter(([key]) => !Object.hasOwn(expected, key)) : [];
  return Object.fromEntries(
    [...listed, ...others].flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  );
}
