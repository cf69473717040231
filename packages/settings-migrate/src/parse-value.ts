import { PlugyardError, quote, type SettingField, type SettingValue } from '@plugyard/core';
import { type Choice, choicesOf } from './choices.js';
import { fits } from './values.js';

const BOOLEAN_WORDS = new Map([
  ...['true', 'yes', 'y', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'off', '0'].map((word) => [word, false] as const),
]);
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/;

/**
 * Turns what a person typed or picked into the value to save. Empty input gives `undefined`, which clears the setting,
 * unless an enum has the empty string as an option.
 * @throws SETTING_INVALID, which quotes no secret and no free text.
 */
export function parseValue(field: SettingField, input: SettingValue): SettingValue | undefined {
  if (field.type === 'enum' && fits(field, input)) return input;
  const typed = String(input);
  const text = typed.trim();
  if (text === '') return undefined;
  if (text.includes('\0')) {
    throw invalid(field, 'cannot hold a NUL character.', 'If it comes from a file, save that as UTF-8, not UTF-16.');
  }
  if (field.type === 'boolean' || field.type === 'enum') return parseChoice(field, text);
  if (field.type === 'number') return checkRange(field, parseNumber(field, text));
  if (field.format === 'json') return checkJson(field, text);
  if (field.type === 'secret') return text;
  if (field.format === 'phone') return parsePhone(field, text);
  // Spaces may be intended, as in a separator. The line break that ends piped input is not.
  return typed.replace(/\r?\n$/, '');
}

function parseChoice(field: SettingField, text: string): SettingValue {
  const choices = choicesOf(field);
  const folded = fold(text);
  const closestFirst: ((choice: Choice) => boolean)[] = [
    ({ value }) => value === text || value === BOOLEAN_WORDS.get(folded),
    ({ value }) => fold(String(value)) === folded,
    ({ label }) => fold(label) === folded,
    ({ shortLabel }) => fold(shortLabel) === folded,
  ];
  const matches = closestFirst.map((test) => choices.filter(test)).find((found) => found.length > 0) ?? [];
  if (matches[0] && matches.length === 1) return matches[0].value;
  if (field.type === 'boolean') throw invalid(field, `cannot be ${quote(text)}.`, 'Answer yes or no.');

  const isAmbiguous = matches.length > 1;
  const problem = isAmbiguous ? `has several choices called ${quote(text)}.` : `cannot be ${quote(text)}.`;
  const offered = (isAmbiguous ? matches : choices).map(({ value }) => value);
  throw invalid(field, problem, `Choose one of: ${offered.join(', ')}.`);
}

function checkRange(field: SettingField, number: number): number {
  const { min = -Infinity, max = Infinity } = field.range ?? {};
  if (number >= min && number <= max) return number;
  throw invalid(field, `cannot be ${number}.`, number < min ? `The least is ${min}.` : `The most is ${max}.`);
}

function parseNumber(field: SettingField, text: string): number {
  const folded = fold(text).replace('−', '-');
  if (/^[+-]?[\d.]*,[\d.,]+$/.test(folded)) {
    const hint = 'Use a point for decimals and nothing between thousands, as in 1.5 or 1500.';
    throw invalid(field, `cannot be ${quote(text)}: a comma can mark decimals or thousands.`, hint);
  }
  if (!DECIMAL.test(folded)) {
    throw invalid(field, `takes a number, and ${quote(text)} is not one.`, 'Type only the number, as in 15 or 1.5.');
  }
  const number = Number(folded);
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) {
    throw invalid(field, `cannot hold ${quote(text)} exactly.`, `The largest number is ${Number.MAX_SAFE_INTEGER}.`);
  }
  return number;
}

/** The number decides who may talk to the agent, so a country is never guessed. */
function parsePhone(field: SettingField, text: string): string {
  const hint = 'Type + and the country code first, as in +1 555 010 0001.';
  // A number copied from a contact card has invisible direction marks, and "(0)" is dialled only within the country.
  const compact = fold(text).replace(/^tel:|\(0\)|[\s\p{Cf}\p{Pd}()./]/gu, '');
  const [, prefix, digits] = /^(\+|00)?(\d+)$/.exec(compact) ?? [];
  if (digits === undefined) throw invalid(field, `takes one phone number, and ${quote(text)} is not one.`, hint);
  if (digits.length < 7 || digits.length > 15) {
    throw invalid(field, `takes a phone number of 7 to 15 digits, and ${quote(text)} has ${digits.length}.`, hint);
  }
  const isNational = digits.startsWith('0');
  if (prefix && !isNational) return `+${digits}`;
  const shortcut = isNational ? '' : ` If the code is already there, type +${digits}.`;
  throw invalid(field, `needs a country, and ${quote(text)} does not say which.`, hint + shortcut);
}

function checkJson(field: SettingField, text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch {
    // The parser's own message quotes the text, which may be a secret.
    throw invalid(field, 'takes JSON, and this is not valid JSON.', 'Look for single quotes or a trailing comma.');
  }
}

/** Normalises letter case, and the full-width forms that an East Asian keyboard types. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

function invalid(field: SettingField, problem: string, hint: string): PlugyardError {
  return new PlugyardError('SETTING_INVALID', `The setting ${field.key} ${problem}`, { hint });
}
