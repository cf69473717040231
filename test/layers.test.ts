import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** From the bottom up. A package may import only from the layers below its own. docs/architecture.md has the reasons. */
const LAYERS = [
  ['core'],
  ['manifest-schema', 'settings-migrate', 'secrets-store', 'sandboxed-fetch'],
  ['packer', 'process-sandbox'],
  ['channel-bridge', 'voice-session', 'agent', 'workflow', 'launch'],
  ['inproc-runtime', 'mcp-supervisor', 'script-runner'],
  ['host'],
  ['testing', 'remote-workers'],
  ['host-daemon'],
  ['web'],
  ['cli'],
];

const layerOf = (name: string) => LAYERS.findIndex((layer) => layer.includes(name));

const packages = ['apps', 'packages'].flatMap((group) =>
  readdirSync(join(ROOT, group)).map((name) => {
    const dir = join(ROOT, group, name);
    const files = readdirSync(join(dir, 'src'), { recursive: true, encoding: 'utf8' }).filter((file) =>
      /(?<!\.d)\.tsx?$/.test(file),
    );
    const imports = files.flatMap((file) => {
      const source = readFileSync(join(dir, 'src', file), 'utf8');
      const statements = source.matchAll(
        /^(?:import|export|\}) (?:[^'`\n]* )?from '([^']+)';$|^import '([^']+)';$|\bimport\('([^']+)'\)/gm,
      );
      return [...statements].map(([, ...specifiers]) => ({
        file: join(dir, 'src', file),
        specifier: specifiers.find(Boolean) ?? '',
      }));
    });
    return { name, dir, files, imports, manifest: JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')) };
  }),
);

const packageOf = (specifier: string) => /^(@[^/]+\/)?[^/]+/.exec(specifier)?.[0] ?? '';
const outsideImports = ({ imports }: (typeof packages)[number]) => [
  ...new Set(
    imports
      .map(({ specifier }) => specifier)
      .filter((specifier) => !/^(\.|node:)/.test(specifier))
      .map(packageOf),
  ),
];

test.each(packages)('$name imports only from the layers below it', (found) => {
  expect(layerOf(found.name), 'It must have a place in LAYERS.').toBeGreaterThanOrEqual(0);
  const ours = outsideImports(found).flatMap((name) => /^@plugyard\/(.+)/.exec(name)?.[1] ?? []);
  expect(ours.filter((name) => layerOf(name) >= layerOf(found.name))).toEqual([]);
  const escaping = found.imports.filter(
    ({ file, specifier }) =>
      specifier.startsWith('.') && relative(found.dir, resolve(file, '..', specifier)).startsWith('..'),
  );
  expect(escaping).toEqual([]);
});

test.each(packages)('$name declares what it imports', (found) => {
  const { dependencies, peerDependencies, devDependencies, private: isBundled } = found.manifest;
  const declared = Object.keys({ ...dependencies, ...peerDependencies, ...(isBundled && devDependencies) });
  expect(outsideImports(found).filter((name) => !declared.includes(name))).toEqual([]);
});

test('core imports nothing', () => {
  expect(packages.filter((found) => outsideImports(found).length > 0).map(({ name }) => name)).not.toContain('core');
});

test('execa is loaded only on first use, since loading it takes longer than most commands do', () => {
  const sources = packages.flatMap(({ imports }) => imports).filter(({ specifier }) => specifier === 'execa');
  expect(sources).not.toEqual([]);
  expect(sources.filter(({ file }) => /^import (?!type).*'execa';$/m.test(readFileSync(file, 'utf8')))).toEqual([]);
});

test("no library's message names a command of the CLI", () => {
  const sources = packages.flatMap(({ dir, files }) =>
    dir.startsWith(join(ROOT, 'packages')) ? files.map((file) => join(dir, 'src', file)) : [],
  );
  expect(sources.filter((file) => /['"` ]plugyard (?!key fingerprint)[a-z]/.test(readFileSync(file, 'utf8')))).toEqual(
    [],
  );
});
