import { readFileSync } from 'node:fs';
import { fenced } from './markdown.mjs';

/** A top-level declaration, with the comment before it. The compiler indents all that is inside one. */
const DECLARATION = /^(?:\/\*\*((?:(?!\*\/).)*)\*\/\n)?(export (?:interface|type) (\w+)[^\n]*(?:\n[ }][^\n]*)*)/gms;

export function contextPage() {
  const types = readFileSync('packages/inproc-runtime/bundled/mercury-plugin.d.ts', 'utf8').replaceAll('\r', '');
  return [
    '# ctx',
    'The API of an in-process plugin. `plugyard plugins init` writes the same types to `mercury-plugin.d.ts`.',
    ...[...types.matchAll(DECLARATION)].flatMap(([, comment, declaration, name]) => [
      `## ${name}`,
      ...(comment ? [comment.replace(/^ \* ?/gm, '').trim()] : []),
      fenced('ts', declaration.replace(/^export /, '').replaceAll('    ', '  ')),
    ]),
  ];
}
