import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MANIFEST_FILES } from '@plugyard/manifest-schema';
import { assertScenario, findScenarios, validate } from '@plugyard/testing';
import { describe, expect, test } from 'vitest';
import { TEST_ENV } from '../../../test/support/host.ts';

const EXAMPLES = fileURLToPath(new URL('../../../examples', import.meta.url));
const manifests: string[] = Object.values(MANIFEST_FILES).flat();
const offline = { env: TEST_ENV, network: { resolve: () => Promise.reject(new Error('This test has no network.')) } };

const plugins = readdirSync(EXAMPLES, { withFileTypes: true })
  .filter(
    (entry) => entry.isDirectory() && readdirSync(join(EXAMPLES, entry.name)).some((file) => manifests.includes(file)),
  )
  .map(({ name }) => name)
  // It is built only on request, with dependencies that the repository does not install.
  .filter((name) => name !== 'whatsapp');

describe.each(plugins)('the example %s', (name) => {
  const dir = join(EXAMPLES, name);
  const scenarios = findScenarios(dir);

  test('is valid, and has a scenario', async () => {
    const { checks } = await validate(dir, offline);
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
    expect(scenarios).not.toEqual([]);
  });

  test.for(scenarios.map((file) => basename(file)))('passes %s', (file) =>
    assertScenario(dir, join(dir, 'scenarios', file), offline),
  );
});
