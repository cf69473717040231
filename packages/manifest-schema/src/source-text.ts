import { type FileIssue, lazy } from '@plugyard/core';
import { visit } from './jsonc.js';

export type Path = readonly (string | number)[];

/** A path that is not in the document gets the position of its nearest parent. */
export type Locate = (place: Path | number) => Pick<FileIssue, 'file' | 'line' | 'column' | 'field'>;

/** Finds lines and columns. The indexes are built only when there is a problem to locate. */
export function locatorFor(file: string, text: string): Locate {
  const offsets = lazy(() => indexOffsets(text));
  const lineStarts = lazy(() => [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)]);
  const offsetOf = (path: Path): number =>
    offsets().get(fieldName(path)) ?? (path.length > 0 ? offsetOf(path.slice(0, -1)) : 0);

  return (place) => {
    if (typeof place === 'number') return { file, ...positionAt(place, lineStarts()) };
    const field = fieldName(place);
    return { file, ...positionAt(offsetOf(place), lineStarts()), ...(field && { field }) };
  };
}

/** Such as `contributes.tools[0].name` or `checksums["bin/tool"]`. */
export function fieldName(path: Path): string {
  const steps = path.map((step) =>
    typeof step === 'string' && /^[\w$-]+$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return steps.join('').replace(/^\./, '');
}

/** Where each member's key, and each list item, begins. */
function indexOffsets(text: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const noteValue = (offset: number, path: Path): void => {
    if (typeof path.at(-1) !== 'string') offsets.set(fieldName(path), offset);
  };
  visit(text, {
    onObjectProperty: (key, offset, _length, _line, _column, path) =>
      void offsets.set(fieldName([...path(), key]), offset),
    onObjectBegin: (offset, _length, _line, _column, path) => noteValue(offset, path()),
    onArrayBegin: (offset, _length, _line, _column, path) => noteValue(offset, path()),
    onLiteralValue: (_value, offset, _length, _line, _column, path) => noteValue(offset, path()),
  });
  return offsets;
}

function positionAt(offset: number, lineStarts: number[]): { line: number; column: number } {
  let [low, high] = [0, lineStarts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (lineStarts[low] ?? 0) + 1 };
}
