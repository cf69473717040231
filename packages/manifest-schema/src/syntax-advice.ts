import { quote } from '@plugyard/core';
import { getLocation, printParseErrorCode } from './jsonc.js';

export type Advice = [message: string, hint: string];

export interface SyntaxFault {
  error: Parameters<typeof printParseErrorCode>[0];
  offset: number;
  length: number;
}

export function explainSyntax(text: string, { error, offset, length }: SyntaxFault): Advice {
  const token = text.slice(offset, offset + length);
  if (text.trim() === '') return ['The file is empty.', 'Start from the manifest of a new plugin or of an example.'];
  if (token === '') return ['The file ends before the JSON does.', 'Add the missing } or ], or copy the file again.'];
  switch (printParseErrorCode(error)) {
    case 'InvalidSymbol':
      return explainSymbol(token, getLocation(text, offset).isAtPropertyKey);
    case 'CommaExpected':
      return ['A comma or a closing bracket is missing before this.', 'Add it after the item before.'];
    case 'ColonExpected':
      return ['A colon is missing before this.', 'Write "key": value.'];
    case 'UnexpectedEndOfString':
      return ['This text is not closed on its line.', 'End it with a straight ", and write a line break as \\n.'];
    case 'InvalidEscapeCharacter':
    case 'InvalidUnicode':
      return ['This text has a backslash that JSON cannot read.', 'Write \\\\ for a backslash, or / in a path.'];
    case 'InvalidCharacter':
      return ['This text holds a tab or another control character.', 'Remove it, or write a tab as \\t.'];
    case 'EndOfFileExpected':
      return ['The JSON has already ended here.', 'Remove this, or the } that closes the file too early.'];
    default:
      return [`${quote(token)} is not expected here.`, 'Check the commas, quotes and brackets just before it.'];
  }
}

function explainSymbol(token: string, isKey: boolean): Advice {
  if (/^[“”„‘’«»]/.test(token)) return ['JSON does not allow curly quotes.', 'Replace each with a straight ".'];
  if (token.startsWith("'")) return ['JSON does not allow single quotes.', 'Replace each with a ".'];
  if (token.startsWith('#')) return ['JSON has no comments.', 'Remove this one.'];
  if (token.startsWith('```')) return ['This is a Markdown fence.', 'Remove the lines with ```.'];
  if (/^[，：｛｝［］]/.test(token))
    return [`${token[0]} is a full-width character.`, `Type ${token.charAt(0).normalize('NFKC')} instead.`];
  if (/^[\p{C}\p{Z}]/u.test(token)) {
    const code = token.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return [`There is an invisible character here (U+${code}).`, 'Replace each with an ordinary space.'];
  }
  const hint = isKey
    ? 'Put the key in double quotes.'
    : 'Put text in double quotes; true, false and null are lower-case.';
  return [`${quote(token)} is not JSON.`, hint];
}
