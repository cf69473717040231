import { extname } from 'node:path';
import { replaceDirectionMarks } from '@plugyard/core';

export const MAX_NAME_BYTES = 240;

/** A plugin names its artifacts, and the name is later used for a real file: it must be one plain path segment. */
export function safeFileName(given: string): string {
  const segment = given.split(/[/\\]/).findLast(Boolean) ?? '';
  const name = replaceDirectionMarks(segment, '')
    .replace(/\p{Cc}/gu, '')
    .trim();
  if (/^\.*$/.test(name)) return 'file';
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return name;
  const extension = extname(name).slice(0, 16);
  const room = new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(extension));
  return name.slice(0, new TextEncoder().encodeInto(name, room).read) + extension;
}
