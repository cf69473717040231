import { type Json, PlugyardError } from '@plugyard/core';
import { applyEdits, findNodeAtLocation, modify, parse, parseTree } from './jsonc.js';
import { locatorFor } from './source-text.js';
import { explainSyntax, type SyntaxFault } from './syntax-advice.js';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
const SPACE_OR_COMMENTS = String.raw`(?:\s|//.*$|/\*(?:(?!\*/)[^])*\*/)*`;

/** Reads JSON that may have comments and trailing commas. Throws `INPUT_INVALID` with the line of the first fault. */
export function parseCommentedJson(text: string, file: string): Json | undefined {
  const faults: SyntaxFault[] = [];
  const value = parse(text, faults, LENIENT) as Json | undefined;
  const [fault] = faults;
  if (!fault) return value;
  const [message, cure] = explainSyntax(text, fault);
  const place = locatorFor(file, text)(fault.offset);
  throw new PlugyardError('INPUT_INVALID', `${file} is not valid JSON, at line ${place.line}.`, {
    issues: [{ ...place, message, cure }],
  });
}

/** Sets a member, as the first of its object, in the text's own indentation. All comments stay. */
export function setMember(text: string, path: string[], value: Json): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return applyEdits(text, modify(text, path, value, { formattingOptions, getInsertionIndex: () => 0 }));
}

/** Removes a member, and only the comments inside it. The library's own removal also takes those beside it. */
export function removeMember(text: string, path: string[]): string {
  const root = parseTree(text, [], LENIENT);
  const member = root && findNodeAtLocation(root, path)?.parent;
  if (!member) return text;
  const commaAfter = ({ offset, length }: typeof member): number | undefined => {
    const gap = Object.assign(new RegExp(`${SPACE_OR_COMMENTS},`, 'my'), { lastIndex: offset + length });
    return gap.test(text) ? gap.lastIndex - 1 : undefined;
  };
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(member) ?? (previous && commaAfter(previous));
  const part = (start: number, end: number): string =>
    comma !== undefined && comma >= start && comma < end
      ? text.slice(start, comma) + text.slice(comma + 1, end)
      : text.slice(start, end);
  const [before, after] = [part(0, member.offset), part(member.offset + member.length, text.length)];
  const lineStart = before.lastIndexOf('\n') + 1;
  const restOfLine = before.slice(lineStart).trim() === '' ? /^[ \t]*\r?\n/.exec(after)?.[0] : undefined;
  // A name may stand twice, and the client reads the last.
  return removeMember(restOfLine ? before.slice(0, lineStart) + after.slice(restOfLine.length) : before + after, path);
}
