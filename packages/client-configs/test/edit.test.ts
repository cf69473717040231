import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import {
  CLIENT_NAMES,
  editDocument,
  parseDocument,
  readEntries,
  replaceEntries,
  restoreEntries,
  saveText,
  snippetFor,
} from '@plugyard/client-configs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempDir } from '../../../test/support/files.ts';

const OURS = { command: 'C:\\node "x"', args: ['mcp'], env: { A: 'b' } };
const entriesOf = (document) => readEntries(document, { project: '/app', env: {} });

function switched(text, file, names) {
  const document = parseDocument(text, file);
  const entries = entriesOf(document).filter(({ name }) => names.includes(name));
  const edits = replaceEntries(document, entries, 'ours', OURS);
  return { document, edits, text: editDocument(document, edits) };
}

test('a switch changes only the lines of the entries', () => {
  const before =
    '{\n\t"servers": {\n\t\t"keep": { "command": "k" }, // why\n\t\t// about a\n\t\t"a": { "command": "a" }\n\t},\n\t"n": 1.0\n}\n';
  expect(switched(before, 'mcp.json', ['a']).text.replace(/"ours": \{.*?\n\t\t\}/s, 'OURS')).toBe(
    '{\n\t"servers": {\n\t\tOURS,\n\t\t"keep": { "command": "k" } // why\n\t\t// about a\n\t},\n\t"n": 1.0\n}\n',
  );
});

const layouts = fc.record({
  names: fc.uniqueArray(fc.constantFrom('a', 'b c', 'd.e', '[f]', 'ü', '//'), { minLength: 1 }),
  count: fc.integer({ min: 1, max: 6 }),
  eol: fc.constantFrom('\n', '\r\n'),
  style: fc.integer({ min: 0, max: 2 }),
});

function asJson({ names, style }) {
  const gap = (index) => [` /* note ${index}, */ `, ` // note ${index},\n  `, `\n  // note ${index},\n  `][style];
  const members = names.map((name, index) => `${JSON.stringify(name)}: { "command": "x" }${gap(index)}`);
  return `{ "theme": 1, "mcpServers": { ${members.join(',')}${style === 1 ? ',' : ''} } }`;
}

function asToml({ names, style }) {
  const tables = names.map((name, index) => {
    const key = JSON.stringify(name);
    const forms = [
      `[mcp_servers.${key}]\ncommand = "x"\n# note ${index},\nargs = [\n"a",\n'''\n[b]\n''']\n[mcp_servers.${key}.env]\nA = "1"\n`,
      `# note ${index},\n${key} = { command = "x" }`,
      `# note ${index},\n${key}.command = "x"\n${key}.args = []`,
    ];
    return forms[style];
  });
  return `theme = 1\n${style > 0 ? '[mcp_servers]\n' : ''}${tables.join('\n')}\n[other]\nday = 2027-01-01\n`;
}

test.for([
  ['mcp.json', asJson],
  ['config.toml', asToml],
])('in any layout of %s, a switch keeps the rest, and can be undone after other edits', ([file, write]) => {
  fc.assert(
    fc.property(layouts, (layout) => {
      const { names, count, eol } = layout;
      const { document, edits, text } = switched(write(layout).replaceAll('\n', eol), file, names.slice(0, count));
      const after = parseDocument(text.replace('1', '2'), file);
      expect(new Set(entriesOf(after).map(({ name }) => name))).toEqual(new Set(['ours', ...names.slice(count)]));
      expect(text.match(/note \d,/g)).toHaveLength(names.length);
      if (eol === '\r\n' && document.text.includes(eol)) expect(text).not.toMatch(/(?<!\r)\n/);

      const undone = editDocument(
        after,
        restoreEntries(
          after,
          document,
          edits.map(({ path }) => path),
        ),
      );
      expect(parseDocument(undone, file).value).toEqual({ ...document.value, theme: 2 });
    }),
  );
});

test('a layout that cannot be edited is refused', () => {
  expect(() =>
    switched('mcp_servers = { a = { command = "x" }, b = { command = "y" } }', 'config.toml', ['a']),
  ).toThrow('cannot be edited safely');
});

test('saving keeps a link, the mode and a byte-order mark', async () => {
  const dir = tempDir({ real: '\uFEFF{}' });
  chmodSync(join(dir, 'real'), 0o640);
  symlinkSync('real', join(dir, 'link'));
  await saveText(join(dir, 'link'), '{ }');
  expect(lstatSync(join(dir, 'link')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(dir, 'real'), 'utf8')).toBe('\uFEFF{ }');
  expect(statSync(join(dir, 'real')).mode & 0o777).toBe(0o640);
});

test.for(CLIENT_NAMES)("%s's snippet reads back as the same server", (client) => {
  for (const server of [OURS, { url: 'http://127.0.0.1:1/mcp', headers: { Authorization: 'Bearer a' } }]) {
    expect(entriesOf(parseDocument(snippetFor(client, 'ours', server).text, 'snippet'))).toMatchObject([{ server }]);
  }
});
