import { quote, truncate } from '@plugyard/core';
import {
  type Alias,
  isAlias,
  isMap,
  isScalar,
  LineCounter,
  type ParsedNode,
  parseDocument,
  visit,
  type YAMLError,
  type YAMLMap,
} from 'yaml';
import { wholeReference } from '../references.js';
import { readYamlNumber } from './lossy-number.js';
import { findExcessNesting } from './nesting.js';
import type { Place, Problems } from './problems.js';
import type { Scalar, Tree } from './tree.js';

const MAX_BYTES = 10_000_000;
const MAX_DEPTH = 64;
const TOO_DEEP = [`This is nested over ${MAX_DEPTH} deep.`, 'Flatten it.'] as const;
const START: Place = { line: 1, column: 1, field: '' };
const QUOTE_REFERENCES = 'Put text that holds a reference in quotes: "{{node.key}}.txt".';

/** Reads YAML, and so JSON. A file that cannot be read to its end stops the check. */
export function readYaml(source: string | Uint8Array, problems: Problems): Tree {
  // YAML counts a lone CR as a line break, and the library does not.
  const text = decode(source, problems).replace(/\r(?!\n)/g, '\n');
  const excess = findExcessNesting(text, MAX_DEPTH);
  if (excess !== undefined) {
    const lines = text.slice(0, excess).split('\n');
    problems.stop({ line: lines.length, column: (lines.at(-1) ?? '').length + 1, field: '' }, ...TOO_DEEP);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    schema: 'core',
    resolveKnownTags: false,
    prettyErrors: false,
    // The library's check takes quadratic time, so repeated keys are found while the tree is built.
    uniqueKeys: false,
  });
  const placeAt = (offset: number, field: string): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col, field };
  };

  // Later syntax errors mostly follow from the first.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const place = placeAt(fault.pos[0], '');
    const line = text.slice(lineCounter.lineStarts[place.line - 1], lineCounter.lineStarts[place.line]);
    problems.stop(place, ...explain(fault, line));
  }

  const anchors = new Map<string, unknown>();
  const targets = new Map<Alias, unknown>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return new TreeBuilder(text, targets, placeAt, problems).build(document.contents, START, 0);
}

function decode(source: string | Uint8Array, problems: Problems): string {
  if (Buffer.byteLength(source) > MAX_BYTES) problems.stop(START, 'The file is larger than 10 MB.', 'Split it up.');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.from(source));
  } catch {
    return problems.stop(START, 'The file is not UTF-8 text.', 'Save it as UTF-8, not as UTF-16 or ANSI.');
  }
}

function explain({ code, message }: YAMLError, line: string): [message: string, cure: string] {
  if (code === 'MULTIPLE_DOCS') return ['A second document starts here.', 'Keep one workflow in a file.'];
  if (code === 'TAB_AS_INDENT') return ['YAML does not allow tabs for indenting.', 'Use spaces.'];
  if (code === 'BAD_DQ_ESCAPE') return [`${message}.`, 'Write \\\\ for a backslash, or use single quotes.'];
  if (line.startsWith('```')) return ['This is a Markdown fence.', 'Remove the lines with ```.'];
  if (/^\s*\/[/*]/.test(line)) return ['This is not a YAML comment.', 'Start a comment with #.'];
  if (line.includes('\u00a0')) return ['This line has a no-break space.', 'Replace it with an ordinary one.'];
  const hasBareReference = /^[^"']*\{\{/.test(line);
  const cure = hasBareReference
    ? QUOTE_REFERENCES
    : 'Check the indenting and brackets, and quote text that holds ": ".';
  return [`${truncate(message, 200)}.`, cure];
}

class TreeBuilder {
  #aliasedLength = 0;

  constructor(
    private readonly text: string,
    private readonly aliasTargets: Map<Alias, unknown>,
    private readonly placeAt: (offset: number, field: string) => Place,
    private readonly problems: Problems,
  ) {}

  build(node: ParsedNode | null, place: Place, depth: number): Tree {
    if (depth > MAX_DEPTH) this.problems.stop(place, ...TOO_DEEP);
    if (node === null) return { place, value: null, text: '' };
    if (isAlias(node)) return this.build(this.#follow(node, place), place, depth);
    if (isScalar(node)) return toScalar(node.value, node.source, place);
    if (isMap(node)) return this.#bareReference(node, place) ?? this.#buildMap(node, place, depth);
    const items = (node.items as ParsedNode[]).map((item, index) =>
      this.build(item, this.placeAt(item.range[0], `${place.field}[${index}]`), depth + 1),
    );
    return { place, items };
  }

  #follow(alias: Alias, place: Place): ParsedNode {
    const target = this.aliasTargets.get(alias) as ParsedNode | undefined;
    if (!target) {
      const cure = `Define &${alias.source} above it, or put text that starts with * in quotes.`;
      this.problems.stop(place, `*${alias.source} names no anchor.`, cure);
    }
    this.#aliasedLength += target.range[1] - target.range[0];
    if (this.#aliasedLength > MAX_BYTES) this.problems.stop(place, 'The aliases expand to over 10 MB.', 'Use fewer.');
    return target;
  }

  /** To YAML, a `{{node.key}}` without quotes is a map whose key is a map. */
  #bareReference({ flow, range, items }: YAMLMap.Parsed, place: Place): Scalar | undefined {
    if (!flow || !isMap(items[0]?.key)) return undefined;
    const text = this.text.slice(range[0], range[1]);
    if (!wholeReference(text)) this.problems.add(place, `${quote(text)} is not a reference.`, 'Write {{node.key}}.');
    return { place, value: text, text };
  }

  #buildMap(map: YAMLMap.Parsed, place: Place, depth: number): Tree {
    const members = new Map<string, Tree>();
    const merged: Tree[] = [];
    for (const { key, value } of map.items) {
      if (!isScalar(key)) this.problems.stop(this.placeAt(key.range[0], ''), 'A key must be text.', QUOTE_REFERENCES);
      const name = key.source;
      const step = truncate(name, 100);
      const keyPlace = this.placeAt(key.range[0], place.field ? `${place.field}.${step}` : step);
      const member = this.build(value, keyPlace, depth + 1);
      const earlier = members.get(name);
      if (name === '<<' && key.type === 'PLAIN') merged.push(...('items' in member ? member.items : [member]));
      else if (!earlier) members.set(name, member);
      else
        this.problems.add(
          keyPlace,
          `${quote(name)} is already on line ${earlier.place.line}.`,
          'Rename or remove one.',
        );
    }
    for (const base of merged) {
      if (!('members' in base)) this.problems.stop(base.place, 'Only a map can be merged.', 'Write <<: *anchor.');
      for (const [name, member] of base.members) if (!members.has(name)) members.set(name, member);
    }
    return { place, members };
  }
}

function toScalar(parsed: unknown, text: string, place: Place): Scalar {
  return {
    place,
    value: typeof parsed === 'number' ? readYamlNumber(parsed, text) : (parsed as Scalar['value']),
    text,
  };
}
