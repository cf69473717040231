import { type Json, messageOf, parseJson, PlugyardError } from '@plugyard/core';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?`;
const TOKEN = new RegExp(String.raw`${STRING}|${NUMBER}|(?:true|false|null)\b|[\s[\]{}:,]+`, 'gy');
const NOT_A_NUMBER = /^-?(?:NaN|Infinity)/;
/** Up to eight short words of letters alone. A token or a link has digits, symbols or length. */
const PLAIN_WORDS = /^(?:\p{L}{1,16}(?![\p{L}\p{N}_/=+-]|[.:]\S)[ ,.:!]{0,3}){1,8}/u;

/** Throws REPLY_INVALID, with the place of the fault, for text that is not JSON. */
export function parseOutput(text: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    throw explain(text, messageOf(error));
  }
}

/** The parser's own message is never passed on, since it quotes whatever is near, and that may be a new token. */
function explain(text: string, parserMessage: string): PlugyardError {
  if (text === '') {
    return new PlugyardError('REPLY_INVALID', 'The script printed nothing.', {
      hint: 'It must print one JSON object to stdout, such as {"ok": true, "output": {}}.',
    });
  }
  const offset = findProblem(text, parserMessage);
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  const lines = before.split('\n');
  const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
  const spot = after === '' ? 'it ends too early' : quoteErrorSite(before, after);
  return new PlugyardError('REPLY_INVALID', `The script's stdout is not JSON at ${place}: ${spot}`, {
    hint: hintFor(after),
  });
}

/** The parser gives a position for a structural error, but none for text that is no JSON token at all. */
function findProblem(text: string, parserMessage: string): number {
  let tokensEnd = 0;
  for (const [token] of text.matchAll(TOKEN)) tokensEnd += token.length;
  return Math.min(tokensEnd, Number(/ at position (\d+)/.exec(parserMessage)?.[1] ?? tokensEnd));
}

/** Shows the key and the plain words at the spot. Never a string's content, nor a word that `state` also has. */
function quoteErrorSite(before: string, after: string): string {
  const key = /"[\w-]{1,40}": ?$/.exec(before.slice(-50))?.[0] ?? '';
  if (NOT_A_NUMBER.test(after)) return key + NOT_A_NUMBER.exec(after)?.[0];
  const state = /["']state["'].*/s.exec(before + after)?.[0] ?? '';
  const plain = PLAIN_WORDS.exec(after)?.[0];
  const words = plain?.replace(/\p{L}{4,}/gu, (word) => (state.includes(word) ? '…' : word));
  const quote = words?.replace(/[ ,]+$/, '') ?? after.replace(/^([^\p{L}\p{N}])?.*/su, '$1');
  const isWholeLine = plain !== undefined && /^[\r\n]?$/.test(after.charAt(plain.length));
  return key + quote + (isWholeLine ? '' : '…');
}

function hintFor(after: string): string {
  if (NOT_A_NUMBER.test(after)) {
    return 'JSON has no NaN or Infinity. Send None in their place; json.dump(…, allow_nan=False) shows where they arise.';
  }
  if (after.startsWith("'")) return 'That looks like a printed dict. Write it with json.dump(reply, sys.stdout).';
  return 'Stdout must hold one JSON object and nothing else. Print the rest to stderr: print(…, file=sys.stderr).';
}
