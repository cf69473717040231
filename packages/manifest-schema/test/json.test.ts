import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { isPluginId, MANIFEST_SCHEMAS, PLATFORMS, parseManifest } from '@plugyard/manifest-schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mercuryManifest, mosaelManifest } from '../../../test/support/manifests.ts';
import { accepted, parseMercury, parseMosael, refused } from './support.ts';

const parse = (source: string | Uint8Array) => parseManifest(source, { file: 'manifest.json' });
const clean = JSON.stringify(mosaelManifest({ name: '网盘 é' }), null, 2);

test('a byte-order mark and CRLF change nothing', () => {
  const saved = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
  expect(accepted(parse(Buffer.from(saved)))).toEqual(parse(clean));
  expect(refused(parse(saved.replace('"demo"', '5')))).toMatchObject([{ line: 2, column: 3 }]);
});

test.each([
  ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ['Latin-1', Buffer.from(clean, 'latin1')],
])('%s is refused with the cure', (_, bytes) => {
  expect(refused(parse(bytes))).toMatchObject([{ cure: expect.stringContaining('Save it as UTF-8') }]);
});

test.each(
  [
    ['', 'empty'],
    ['[]', 'not a JSON object'],
    ['{ “id”: "a" }', 'curly quotes'],
    ["{ 'id': 1 }", 'single quotes'],
    ['{ id: 1 }', 'key in double quotes'],
    ['{ "a": True }', 'lower-case'],
    ['{ "a"：1 }', 'full-width'],
    ['{\u00a0"a": 1 }', 'U+00A0'],
    ['{ "a": 1 "b": 2 }', 'comma'],
    ['{ "a": "tools\\main.py" }', 'backslash'],
    ['{ "a": "b\n" }', 'not closed'],
    ['{ "a": [1', 'ends before'],
    ['{} }', 'already ended'],
    ['['.repeat(100_000), 'nested'],
    [`[${'1,'.repeat(30_000)}1]`, '20000 values'],
    [' '.repeat(2_000_001), '2 MB'],
  ].map(([text = '', advice = '']) => ({ text, advice })),
)('broken JSON gets one issue that says "$advice"', ({ text, advice }) => {
  const issues = refused(parse(text));
  expect(issues).toHaveLength(1);
  expect(`${issues[0]?.message} ${issues[0]?.cure}`).toContain(advice);
});

test('comments and trailing commas are reported along with the other problems', () => {
  const text = '{ // mine\n"id": "a b", "name": "A", "version": "1",\n"runtime": { "entry": "a.py", /* x */ } }';
  expect(refused(parse(text))).toMatchObject([
    { line: 1, column: 3, message: 'JSON has no comments.' },
    { line: 2, field: 'id' },
    { line: 3, column: 29, cure: 'Remove this comma.' },
    { line: 3, column: 31 },
  ]);
});

test('of a repeated key the last counts, as in both original hosts, and the author hears of it', () => {
  const { plugin, warnings, lint } = accepted(parse(clean.replace('{', '{\n"id": "first",')));
  expect(plugin.id).toBe('demo');
  expect(warnings).toMatchObject([{ field: 'id', line: 3 }]);
  expect(lint).toEqual(warnings);
});

test('__proto__ is a key like any other', () => {
  const { plugin, warnings } = accepted(parse(clean.replace('{', '{ "__proto__": { "permissions": ["x"] },')));
  expect([plugin.permissions.labels, warnings[0]?.field]).toEqual([[], '__proto__']);
});

test.each([
  ['mercury', 'mercury-plugin'],
  ['mosael', 'mosael.plugin'],
] as const)('the published %s schema is the one in use', (format, name) => {
  const file = createRequire(import.meta.url).resolve(`@plugyard/manifest-schema/schemas/${name}.schema.json`);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(MANIFEST_SCHEMAS[format]);
});

test('the light id and platform rules agree with the schemas', () => {
  expect(MANIFEST_SCHEMAS.mercury).toHaveProperty('definitions.platform.enum', PLATFORMS);
  const ids = fc.string({ unit: fc.constantFrom(...'aaaaaaaZ0-_./'.split('')), maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(
      fc.oneof(
        ids,
        fc.nat(170).map((length) => 'a'.repeat(length)),
      ),
      (id) => {
        expect([isPluginId(id, 'mercury'), isPluginId(id, 'mosael')]).toEqual([
          parseMercury({ id }).ok,
          parseMosael({ id }).ok,
        ]);
      },
    ),
  );
});

const text = { en: 'A' };
const samples = [
  mercuryManifest({
    server: { command: 'node', args: ['a.js'], platforms: { 'linux-x64': { command: 'b' } } },
    contributes: { tools: [{ name: 'a', description: 'A' }], channel: { type: 'desktop' } },
    permissions: {
      network: ['a'],
      secrets: ['KEY'],
      optionalSecrets: { KEY: 'A' },
      providers: { openai: { unlocks: 'A', when: { a: 'x' } } },
    },
    settings: {
      version: 2,
      groups: { g: { label: 'G' } },
      fields: { a: { type: 'enum', options: ['x'], default: 'x', when: [{ a: ['x'] }] } },
      migrations: [{ to: 2, rename: { b: 'a' }, remove: ['c'], mapValues: { a: { y: 'x' } } }],
    },
  }),
  mosaelManifest({
    summary: text,
    author: { name: text },
    permissions: ['a'],
    skills: [{ description: text }],
    instance: {
      config: [{ key: 'a', label: text, options: ['x', { value: 'y' }], default: 'y' }],
      credentials: [{ key: 'b' }],
    },
    tools: {
      recommended: ['a'],
      declare: [{ name: 'a', provides: ['b'], input_schema: { title: text }, node: { outputs: ['a'] } }],
      overrides: { a: { label: text } },
    },
  }),
  mosaelManifest({
    runtime: { kind: 'mcp', transport: 'http', url: 'https://a/${a}', headers: { a: 'b' } },
    instance: { config: [{ key: 'a' }] },
  }),
  mosaelManifest({
    runtime: undefined,
    kind: 'mcp',
    mcp: { command: 'a', args: ['b'] },
    credentials: [{ key: 'a' }],
    tools: [{ name: 'a' }],
  }),
];

function expectPluginOrAdvice(source: string) {
  const parsed = parse(source);
  if (parsed.ok) return expect(parsed.plugin.id).toBe(JSON.parse(source).id);
  expect(parsed.issues.length).toBeGreaterThan(0);
  expect(parsed.issues.filter(({ line, column, cure }) => !line || !column || !cure)).toEqual([]);
}

test('any value in any place gives a plugin, or issues with a line and a cure', () => {
  for (const sample of samples) {
    let places = 0;
    accepted(parse(JSON.stringify(sample, (_, value) => (places++, value))));
    for (let place = 0; place < places; place++) {
      for (const odd of [undefined, null, true, 0, '', 'x', [], [null], [[]], {}, { a: null }]) {
        let index = 0;
        expectPluginOrAdvice(JSON.stringify(sample, (_, value) => (index++ === place ? odd : value)) ?? '');
      }
    }
  }
});

test('any slip of the keyboard gives a plugin, or issues with a line and a cure', () => {
  const slips = fc.string({ unit: fc.constantFrom(...'{}[],:"\\/*-.0e \n\t\u2028'.split('')), maxLength: 3 });
  const property = fc.property(
    fc.constantFrom(...samples),
    fc.nat(),
    fc.nat(3),
    slips,
    (sample, seed, dropped, slip) => {
      const source = JSON.stringify(sample);
      const at = seed % source.length;
      expectPluginOrAdvice(source.slice(0, at) + slip + source.slice(at + dropped));
    },
  );
  fc.assert(property, { numRuns: 3000 });
});
