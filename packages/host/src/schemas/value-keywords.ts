import {
  compareNumbers,
  type ExactNumber,
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  stringifyJson,
  toDecimal,
} from '@plugyard/core';

/** Says what is wrong with a value, if anything. */
export type ValueTest = (value: Json) => string | undefined;

/** Dividing longer numbers is slow, so the tool is left to judge them. */
const MAX_DIVIDED_DIGITS = 1000;

/**
 * The JSON Schema keywords that look at the value of a number. Ajv's own compute with doubles, and so take two
 * neighbouring ids for equal, and 0.07 for no multiple of 0.01. Each throws if its argument is of the wrong type.
 */
export const VALUE_KEYWORDS: Record<string, (argument: Json, schema: JsonObject) => ValueTest> = {
  const: (allowed) => oneOf([allowed], 'must be'),
  enum(allowed) {
    if (!Array.isArray(allowed)) throw new TypeError('enum must be a list');
    return oneOf(allowed, 'must be one of');
  },
  uniqueItems: (isDemanded) => (value) =>
    isDemanded === true && Array.isArray(value) && new Set(value.map(identityOf)).size < value.length
      ? 'must not have duplicate items'
      : undefined,
  // In draft-04 and OpenAPI 3.0, `exclusiveMinimum` is a flag on `minimum`.
  minimum: (limit, { exclusiveMinimum }) => bound(exclusiveMinimum === true ? '>' : '>=', limit),
  maximum: (limit, { exclusiveMaximum }) => bound(exclusiveMaximum === true ? '<' : '<=', limit),
  exclusiveMinimum: (limit) => (typeof limit === 'boolean' ? () => undefined : bound('>', limit)),
  exclusiveMaximum: (limit) => (typeof limit === 'boolean' ? () => undefined : bound('<', limit)),
  multipleOf(divisor) {
    if (!isJsonNumber(divisor) || compareNumbers(divisor, 0) <= 0) throw new TypeError('multipleOf must be above 0');
    return (value) =>
      !isJsonNumber(value) || isMultiple(value, divisor) ? undefined : `must be a multiple of ${String(divisor)}`;
  },
};

function oneOf(allowed: Json[], demand: string): ValueTest {
  const identities = new Set(allowed.map(identityOf));
  const problem = `${demand} ${allowed.map((value) => stringifyJson(value)).join(', ')}`;
  return (value) => (identities.has(identityOf(value)) ? undefined : problem);
}

function bound(relation: '<' | '<=' | '>' | '>=', limit: Json): ValueTest {
  if (!isJsonNumber(limit)) throw new TypeError('a minimum or maximum must be a number');
  return (value) => {
    if (!isJsonNumber(value)) return undefined;
    const order = compareNumbers(value, limit);
    return relation.includes(order < 0 ? '<' : order > 0 ? '>' : '=')
      ? undefined
      : `must be ${relation} ${String(limit)}`;
  };
}

function isMultiple(value: number | ExactNumber, divisor: number | ExactNumber): boolean {
  // A tool that computes with doubles accepts whatever passes this test.
  if (typeof value === 'number' && typeof divisor === 'number' && Number.isSafeInteger(value / divisor)) return true;
  const [dividend, unit] = [toDecimal(value), toDecimal(divisor)];
  if (dividend.sign === 0 || dividend.digits.length + unit.digits.length > MAX_DIVIDED_DIGITS) return true;
  // The divisor has fewer than four factors of 2 or 5 for each digit, so further zeros change nothing.
  const zeros = Math.min(dividend.exponent - unit.exponent, 4 * unit.digits.length);
  return zeros >= 0 && BigInt(dividend.digits + '0'.repeat(zeros)) % BigInt(unit.digits) === 0n;
}

/** The same text for values that JSON Schema counts as equal, and for no others. */
function identityOf(value: Json): string {
  if (isJsonNumber(value)) {
    const { sign, digits, exponent } = toDecimal(value);
    return `${sign}*${digits}e${exponent}`;
  }
  if (Array.isArray(value)) return `[${value.map(identityOf).join()}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${identityOf(member)}`);
  return `{${members.sort().join()}}`;
}
