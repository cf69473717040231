const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
const INTEGER = /^-?\d+$/;
/** C, PHP and Lua print a double with this many digits, where JavaScript prints the fewest that identify it. */
const DOUBLE_DIGITS = 17;

/** Counts the calls of `toJSON`, which tells `stringifyJson` at no cost whether a value held an `ExactNumber`. */
export const conversions = { count: 0 };

/**
 * A JSON number that a JavaScript number cannot be trusted with: an integer beyond ±(2^53 − 1), a decimal with too
 * many digits, or an exponent out of range. `stringifyJson` writes it as the number that it was.
 */
export class ExactNumber {
  /** As it was written. */
  readonly text: string;

  private constructor(text: string) {
    this.text = text;
  }

  /** The number that `text` spells in JSON, as an `ExactNumber` only where it needs one. Undefined for other text. */
  static read(text: string): number | ExactNumber | undefined {
    if (!JSON_NUMBER.test(text)) return undefined;
    const double = Number(text);
    const printed = String(double);
    const isUnsafeInteger = Math.abs(double) > Number.MAX_SAFE_INTEGER && (INTEGER.test(text) || INTEGER.test(printed));
    return !isUnsafeInteger && (printed === text || printsAs(double, text)) ? double : new ExactNumber(text);
  }

  /** The double that stands for the same value, as for `10000000000000000` or `0.10000000000000001`, if one does. */
  toDouble(): number | undefined {
    const double = Number(this.text);
    const isSame =
      printsAs(double, this.text) || (!INTEGER.test(this.text) && printsAs(double, this.text, DOUBLE_DIGITS));
    return isSame ? double : undefined;
  }

  /** What a receiver that has only doubles gets: the digits as a string, unless it is a decimal that a double holds. */
  toJSON(): string | number {
    conversions.count++;
    return (INTEGER.test(this.text) ? undefined : this.toDouble()) ?? this.text;
  }

  toString(): string {
    return this.text;
  }
}

/** Like `ExactNumber.read`, and also takes what people type and JSON forbids: `+5`, `007`, `.5` and `5.`. */
export function readTypedNumber(text: string): number | ExactNumber | undefined {
  const [, minus = '', whole, fraction, exponent = ''] = /^(?:\+|(-))?(\d*)(?:\.(\d*))?(e[+-]?\d+)?$/i.exec(text) ?? [];
  if (!whole && !fraction) return undefined;
  return ExactNumber.read(`${minus}${whole?.replace(/^0+/, '') || '0'}${fraction ? `.${fraction}` : ''}${exponent}`);
}

export function isJsonNumber(value: unknown): value is number | ExactNumber {
  return typeof value === 'number' || value instanceof ExactNumber;
}

/** The value `sign × digits × 10^exponent`. `digits` has no zero at either end, so equal numbers have equal parts. */
export interface Decimal {
  sign: number;
  digits: string;
  exponent: number;
}

/** Takes a finite number, or the text of one. */
export function toDecimal(number: number | ExactNumber | string): Decimal {
  const [mantissa = '', power = '0'] = String(number).split(/e/i);
  const [whole = '', fraction = ''] = mantissa.split('.');
  const significant = /[1-9](?:\d*[1-9])?/.exec(whole + fraction);
  if (!significant) return { sign: 0, digits: '', exponent: 0 };
  const [digits] = significant;
  const exponent = Number(power) + whole.length - significant.index - digits.length;
  return { sign: whole.startsWith('-') ? -1 : 1, digits, exponent };
}

/** Negative if `a` is less than `b`, zero if they are equal, and else positive. */
export function compareNumbers(a: number | ExactNumber | string, b: number | ExactNumber | string): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  const [x, y] = [toDecimal(a), toDecimal(b)];
  if (x.sign !== y.sign) return x.sign - y.sign;
  const byMagnitude = x.exponent + x.digits.length - (y.exponent + y.digits.length);
  return x.sign * (byMagnitude || Number(x.digits > y.digits) - Number(x.digits < y.digits));
}

/** Whether `value` is a number with no fraction. */
export function isJsonInteger(value: unknown): boolean {
  return value instanceof ExactNumber ? toDecimal(value).exponent >= 0 : Number.isInteger(value);
}

function printsAs(double: number, text: string, precision?: number): boolean {
  return Number.isFinite(double) && compareNumbers(double.toPrecision(precision), text) === 0;
}
