import { quote } from './text.js';

const MAX_WORD_LENGTH = 200;

/** The hint for a mistyped name, if a candidate is close. With `partial`, one that contains `word` counts too. */
export function didYouMean(word: string, candidates: readonly string[], { partial = false } = {}): string | undefined {
  const contains = (candidate: string): boolean => partial && candidate.toLowerCase().includes(word.toLowerCase());
  const meant = nearest(word, candidates) ?? candidates.find(contains);
  return meant === undefined ? undefined : `Did you mean ${quote(meant)}?`;
}

/** The candidate that `word` is most likely a typo of, if any is close. Letter case and separators do not count. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = fold(word);
  let best: { candidate: string; edits: number } | undefined;
  for (const candidate of candidates) {
    const meant = fold(candidate);
    const allowed = meant.length < 4 ? 1 : Math.min(Math.max(2, meant.length / 3), 5);
    if (Math.abs(meant.length - typed.length) > allowed) continue;
    const edits = editsBetween(typed, meant);
    if (edits <= allowed && edits < (best?.edits ?? Infinity)) best = { candidate, edits };
  }
  return best?.candidate;
}

function fold(word: string): string {
  return word
    .slice(0, MAX_WORD_LENGTH)
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Levenshtein's distance. */
function editsBetween(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let line = 1; line <= a.length; line++) {
    let [diagonal, left] = [line - 1, line];
    for (let column = 1; column <= b.length; column++) {
      const above = row[column] ?? 0;
      left = Math.min(above + 1, left + 1, diagonal + Number(a[line - 1] !== b[column - 1]));
      [diagonal, row[column]] = [above, left];
    }
  }
  return b.length === 0 ? a.length : (row[b.length] ?? 0);
}
