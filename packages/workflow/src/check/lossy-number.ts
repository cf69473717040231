/** Whether a YAML scalar would lose characters as a number, as `007`, a phone number or a 19-digit id would. */
export function isLossyNumber(parsed: unknown, source: string): boolean {
  return typeof parsed === 'number' && (!(Math.abs(parsed) <= Number.MAX_SAFE_INTEGER) || /^(\+|0\d)/.test(source));
}
