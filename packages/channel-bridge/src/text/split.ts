import { lazy } from '@plugyard/core';

const FENCE = '```';
/** Both fences, each with its line break. */
const FENCES_LENGTH = 2 * (FENCE.length + 1);
const CODE_BLOCK = /^(```\n[^]*?\n```)$/m;

const graphemes = lazy(() => new Intl.Segmenter());

/**
 * Splits formatted text into messages of at most `limit` UTF-16 units. A code block stays whole if one message can
 * hold it, and is otherwise fenced again in each. Only white space at a cut is lost.
 */
export function splitMessage(text: string, limit: number): string[] {
  const messages: string[] = [];
  for (const [index, block] of text.split(CODE_BLOCK).entries()) {
    const isCode = index % 2 === 1 && limit > 2 * FENCES_LENGTH;
    const [first = '', ...rest] = isCode ? splitCode(block, limit) : cut(block, limit);
    const last = messages.at(-1);
    if (last !== undefined && last.length + first.length <= limit) messages[messages.length - 1] = last + first;
    else messages.push(first);
    for (const piece of rest) messages.push(piece);
  }
  return messages.map((message) => message.replace(/^\n+/, '').trimEnd()).filter(Boolean);
}

function splitCode(block: string, limit: number): string[] {
  if (block.length <= limit) return [block];
  const code = block.slice(FENCES_LENGTH / 2, -FENCES_LENGTH / 2);
  return cut(code, limit - FENCES_LENGTH).map((piece) => `${FENCE}\n${piece.replace(/\n$/, '')}\n${FENCE}`);
}

/** The pieces, joined, are `text`. */
function cut(text: string, limit: number): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > limit) {
    // The grapheme rules look one code point ahead.
    const length = firstPieceLength(rest.slice(0, limit + 2), limit);
    pieces.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return [...pieces, rest];
}

/** After a line, else after a word, if that fills half a message. Else between graphemes, or at worst code points. */
function firstPieceLength(window: string, limit: number): number {
  const breaks = ['\n', ' '].map((separator) => window.lastIndexOf(separator, limit - 1) + 1);
  const wanted = breaks.find((length) => length > limit / 2) ?? limit;
  const boundary = graphemes().segment(window).containing(wanted)?.index;
  if (boundary) return boundary;
  return limit > 1 && (window.codePointAt(limit - 1) ?? 0) > 0xffff ? limit - 1 : limit;
}
