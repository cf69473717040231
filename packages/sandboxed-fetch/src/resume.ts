import type { RawResponse } from './get.js';

/** What a response says of the whole file, and where in it the body belongs. */
export interface BodyRange {
  start: number;
  total: number | undefined;
  /** What `If-Range` needs to tell this file from a changed one. Without it, a download cannot be resumed safely. */
  validator: string | undefined;
}

/** Goes by `Content-Range` and not by the status, since some servers answer a range with 200. */
export function rangeOf(response: RawResponse): BodyRange {
  const [, start, total] = /^bytes[ =](\d+)-\d+\/(\d+|\*)$/i.exec(response.header('content-range') ?? '') ?? [];
  const etag = response.header('etag');
  const validator = etag && !etag.startsWith('W/') ? etag : response.header('last-modified');
  if (start === undefined) return { ...wholeBodyOf(response), validator };
  return { start: Number(start), total: total === '*' ? undefined : Number(total), validator };
}

/** The body as the whole file, never to be resumed. */
export function wholeBodyOf(response: RawResponse): BodyRange {
  const length = response.header('content-length');
  return { start: 0, total: length === undefined ? undefined : Number(length), validator: undefined };
}

/** Not every server honours `If-Range`, so what it sent is compared as well. */
export function isSameFile(known: BodyRange, range: BodyRange): boolean {
  const agree = <T>(a: T | undefined, b: T | undefined): boolean => a === undefined || b === undefined || a === b;
  return agree(known.validator, range.validator) && agree(known.total, range.total);
}
