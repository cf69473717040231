import { type ExactNumber, readTypedNumber, withoutExactNumbers } from '@plugyard/core';

/** A YAML number with all of its digits. One that would lose characters, as `007` or a phone number would, is text. */
export function readYamlNumber(parsed: number, source: string): number | ExactNumber | string {
  if (/^(\+|0\d)/.test(source)) return source;
  return readTypedNumber(source) ?? (Number.isSafeInteger(parsed) ? parsed : source);
}

/** Whether a YAML scalar would lose characters as a JavaScript number, as `007`, a phone number or a 19-digit id would. */
export function isLossyNumber(parsed: unknown, source: string): boolean {
  return typeof parsed === 'number' && typeof withoutExactNumbers(readYamlNumber(parsed, source)) === 'string';
}
