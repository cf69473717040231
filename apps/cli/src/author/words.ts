import { parse } from 'shell-quote';
import { UsageError } from '../session.js';

/** Splits a line at spaces, with a shell's quotes and none of its expansions. */
export function splitWords(line: string): string[] {
  const words = parse(line, (name) => `$${name}`).map((word) =>
    typeof word === 'object' && 'pattern' in word ? word.pattern : word,
  );
  if (words.every((word) => typeof word === 'string')) return words;
  throw new UsageError(
    'No shell reads this line, so it cannot have any of | & ; < > ( ) # unquoted.',
    'Put that word in quotes.',
  );
}
