import { lazy } from '@plugyard/core';

/** A range of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A shorter piece of a secret is not looked for, since it would be found in most texts. */
export const MIN_PIECE_LENGTH = 4;

/** This many matching characters settle an overlap, which keeps the search linear for a repetitive secret. */
const CONCLUSIVE_LENGTH = 64;

/** An ellipsis, with the quote that Node puts beside it and the remains of a character that was cut in half. */
const CUT_MARK = /['"\uFFFD]{0,3}(?:…|\.{3,})['"\uFFFD]{0,3}/g;

export function findWhole(text: string, spellings: readonly string[]): Span[] {
  const spans: Span[] = [];
  for (const spelling of spellings) {
    let last: Span | undefined;
    for (let start = text.indexOf(spelling); start !== -1; start = text.indexOf(spelling, start + 1)) {
      if (!last || start >= last.end) {
        last = { start, end: start };
        spans.push(last);
      }
      last.end = start + spelling.length;
    }
  }
  return spans;
}

/** Finds `words` where they are not part of a longer word or number. */
export function findWords(text: string, words: readonly string[]): Span[] {
  return findWhole(text, words).filter(
    ({ start, end }) => !/[\p{L}\p{N}]/u.test(text.charAt(start - 1) + text.charAt(end)),
  );
}

/** Makes a finder of what is left of a spelling where a text was cut: its start before an ellipsis, and its end after one. */
export function cutPieceFinder(spellings: readonly string[]): (text: string) => Span[] {
  // One look-up here rules out nearly every ellipsis of ordinary text.
  const shortestPieces = lazy(() => {
    const pieces = new Set<string>();
    for (const spelling of spellings)
      for (let end = MIN_PIECE_LENGTH; end <= spelling.length; end++)
        pieces.add(spelling.slice(end - MIN_PIECE_LENGTH, end));
    return pieces;
  });
  return (text) => {
    if (!text.includes('…') && !text.includes('...')) return [];
    const spans: Span[] = [];
    let start = 0;
    for (const mark of [...text.matchAll(CUT_MARK), undefined]) {
      const end = mark?.index ?? text.length;
      const part = text.slice(start, end);
      const mayEndInPiece = mark !== undefined && shortestPieces().has(part.slice(-MIN_PIECE_LENGTH));
      const mayStartInPiece = start > 0 && shortestPieces().has(part.slice(0, MIN_PIECE_LENGTH));
      for (const spelling of mayEndInPiece || mayStartInPiece ? spellings : []) {
        const head = mayEndInPiece ? overlap(part, spelling) : 0;
        const tail = mayStartInPiece ? overlap(spelling, part) : 0;
        if (head > 0) spans.push({ start: end - head, end });
        if (tail > 0) spans.push({ start, end: start + tail });
        if (mayEndInPiece && mayStartInPiece && spelling.includes(part)) spans.push({ start, end });
      }
      start = end + (mark?.[0].length ?? 0);
    }
    return spans;
  };
}

/** The length of the longest end of `first` with which `second` starts, or 0 if that is too short to be a piece. */
function overlap(first: string, second: string): number {
  const anchor = second.slice(0, MIN_PIECE_LENGTH);
  for (let at = first.indexOf(anchor, first.length - second.length); at !== -1; at = first.indexOf(anchor, at + 1))
    if (second.startsWith(first.slice(at, at + CONCLUSIVE_LENGTH))) return first.length - at;
  return 0;
}

/** The spans that lie within none of `kept`, which are in order and do not overlap. */
export function without(spans: Span[], kept: readonly Span[]): Span[] {
  let next = 0;
  return spans.sort(byStart).filter(({ start, end }) => {
    while ((kept[next]?.end ?? Infinity) <= start) next++;
    const around = kept[next];
    return !around || start < around.start || end > around.end;
  });
}

export function cover(text: string, spans: Span[], mask: string): string {
  let masked = '';
  let coveredTo = 0;
  for (const { start, end } of spans.sort(byStart)) {
    if (start >= coveredTo) masked += text.slice(coveredTo, start) + mask;
    coveredTo = Math.max(coveredTo, end);
  }
  return masked + text.slice(coveredTo);
}

function byStart(a: Span, b: Span): number {
  return a.start - b.start;
}
