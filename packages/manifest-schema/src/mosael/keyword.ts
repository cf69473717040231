import { quote } from '@plugyard/core';
import type { Report } from '../report.js';
import type { Path } from '../source-text.js';
import { anyOf, suggest } from '../wording.js';

/** One of `choices`, in any letter case. As in Mosael, any other word reads as the first. */
export function readKeyword<Choice extends string>(
  word: string | undefined,
  choices: [Choice, ...Choice[]],
  path: Path,
  report: Report,
): Choice {
  const [fallback] = choices;
  if (!word) return fallback;
  const choice = choices.find((known) => known === word.trim().toLowerCase());
  if (choice) return choice;
  const hint = suggest(word, choices, `Use ${anyOf(choices.map(quote))}.`);
  report.warn(path, `${quote(word)} is not known, and reads as ${quote(fallback)}.`, hint);
  return fallback;
}
