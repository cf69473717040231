import { quote, truncate } from '@plugyard/core';
import { type Alias, isAlias, isMap, isScalar, type ParsedNode, visit, type YAMLMap } from 'yaml';
import { wholeReference } from '../references.js';
import { MAX_YAML_BYTES, MAX_YAML_DEPTH, parseYaml, readYamlNumber, TOO_DEEP } from '../yaml.js';
import type { Place, Problems } from './problems.js';
import type { Scalar, Tree } from './tree.js';

const START: Place = { line: 1, column: 1, field: '' };
const QUOTE_REFERENCES = 'Put text that holds a reference in quotes: "{{node.key}}.txt".';

/** Reads YAML, and so JSON. A file that cannot be read to its end stops the check. */
export function readYaml(source: string | Uint8Array, problems: Problems): Tree {
  const { text, document, positionAt } = parseYaml(source, {
    // The library's check for repeated keys takes quadratic time, so they are found while the tree is built.
    syntax: { schema: 'core', resolveKnownTags: false, uniqueKeys: false },
    fail: (position, message, hint) => problems.stop({ ...position, field: '' }, message, hint),
    hintFor: (line) => (/^[^"']*\{\{/.test(line) ? QUOTE_REFERENCES : undefined),
  });
  const placeAt = (offset: number, field: string): Place => ({ ...positionAt(offset), field });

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

class TreeBuilder {
  #aliasedLength = 0;

  constructor(
    private readonly text: string,
    private readonly aliasTargets: Map<Alias, unknown>,
    private readonly placeAt: (offset: number, field: string) => Place,
    private readonly problems: Problems,
  ) {}

  build(node: ParsedNode | null, place: Place, depth: number): Tree {
    if (depth > MAX_YAML_DEPTH) this.problems.stop(place, ...TOO_DEEP);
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
      const hint = `Define &${alias.source} above it, or put text that starts with * in quotes.`;
      this.problems.stop(place, `*${alias.source} names no anchor.`, hint);
    }
    this.#aliasedLength += target.range[1] - target.range[0];
    if (this.#aliasedLength > MAX_YAML_BYTES)
      this.problems.stop(place, 'The aliases expand to over 10 MB.', 'Use fewer.');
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
