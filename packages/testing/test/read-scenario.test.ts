import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { tempDir, writeFiles } from '../../../test/support/files.ts';
import { readScenario } from '../dist/scenario/read-scenario.js';

function reader() {
  const dir = tempDir();
  return (text: string) => {
    writeFiles(dir, { 'a.yaml': text });
    return readScenario(join(dir, 'a.yaml'));
  };
}

const words = fc.string({ minLength: 1 }).filter((text) => text.trim() !== '');
const data = fc.dictionary(fc.constantFrom('a', 'set', 'constructor'), fc.oneof(words, fc.integer(), fc.boolean()));
const step = fc.oneof(
  fc.record({ call: words, input: data, expect: data }),
  fc.record({ chat: words, agent: fc.record({ call: words, input: data }) }),
  fc.record({ set: fc.record({ pin: words }) }),
  fc.record({ confirm: fc.boolean() }),
);

test('steps are read as written, each with its line, whatever the line ends and with a byte-order mark', async () => {
  const read = reader();
  const forms = [fc.constantFrom('', '\ufeff'), fc.constantFrom('\n', '\r\n', '\r')] as const;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1 }), ...forms, async (steps, mark, lineEnd) => {
      const lines = stringify({ steps }, { lineWidth: 0 }).split('\n');
      const scenario = await read(mark + lines.join(lineEnd));
      expect(scenario.steps.map(({ fields }) => JSON.stringify(fields))).toEqual(
        steps.map((each) => JSON.stringify(each)),
      );
      expect(scenario.steps.map(({ line }) => line)).toEqual(
        lines.flatMap((line, at) => (line.startsWith('  - ') ? at + 1 : [])),
      );
    }),
    { seed: 1 },
  );
});

test('any other text is a scenario, or is refused with a cause', async () => {
  const read = reader();
  const piece = fc.constantFrom(
    'steps:',
    '\n  - ',
    '\n',
    'chat: ',
    'wait: ',
    '{',
    '}',
    '[',
    ']',
    '&a ',
    '*a',
    '<<: ',
    '__proto__: ',
    '1',
    '"',
  );
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(piece, fc.string())), async (pieces) => {
      const outcome = await read(`steps:\n  - ${pieces.join('')}`).catch((error) => error);
      if (outcome instanceof Error)
        expect(outcome).toMatchObject({ code: 'INPUT_INVALID', issues: expect.arrayContaining([expect.anything()]) });
      else expect(outcome.steps.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('deep nesting is refused before it can fill the stack', async () => {
  await expect(reader()(`steps: ${'['.repeat(100_000)}`)).rejects.toMatchObject({
    issues: [{ message: 'It is nested over 64 deep. Flatten it.' }],
  });
});
