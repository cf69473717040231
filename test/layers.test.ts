import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** From the bottom up. A package may import only from the layers below its own. docs/architecture.md has the reasons. */
const LAYERS = [
  ['core'],
  ['tool-search'],
  ['manifest-schema', 'settings-migrate', 'secrets-store', 'sandboxed-fetch', 'oauth', 'mcp-gateway'],
  ['packer', 'process-sandbox', 'client-configs', 'bound-keys'],
  ['channel-bridge', 'voice-session', 'agent', 'workflow'],
  ['inproc-runtime', 'mcp-supervisor', 'script-runner'],
  ['launch'],
  ['host'],
  ['chat'],
  ['testing', 'remote-workers'],
  ['host-daemon'],
  ['web'],
  ['cli'],
];

/** In these, the folders and top-level files of src/ form no import cycle, type imports included. */
const ACYCLIC = ['chat', 'host', 'host-daemon', 'mcp-gateway'];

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

test.each(packages.filter(({ name }) => ACYCLIC.includes(name)))(
  '$name has no import cycle between folders',
  (found) => {
    const partOf = (file: string) =>
      relative(join(found.dir, 'src'), file)
        .split(sep)[0]
        ?.replace(/\.[jt]sx?$/, '') ?? '';
    const edges = found.imports
      .filter(({ specifier }) => specifier.startsWith('.'))
      .map(({ file, specifier }) => ({
        from: partOf(file),
        to: partOf(resolve(file, '..', specifier)),
        text: `${relative(found.dir, file)} imports ${specifier}`,
      }))
      .filter(({ from, to }) => from !== to);
    const reachableFrom = (start: string) => {
      const reached = new Set([start]);
      for (const part of reached) for (const { from, to } of edges) if (from === part) reached.add(to);
      return reached;
    };
    expect(edges).not.toEqual([]);
    expect(edges.filter(({ from, to }) => reachableFrom(to).has(from)).map(({ text }) => text)).toEqual([]);
  },
);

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

test("each table of the host's store is written from one folder", () => {
  const { dir, files } = packages.find(({ name }) => name === 'host')!;
  const writers = new Map<string, Set<string>>();
  for (const file of files.filter((name) => !name.endsWith('migrations.ts'))) {
    const source = readFileSync(join(dir, 'src', file), 'utf8');
    for (const [, table] of source.matchAll(/\b(?:INTO|UPDATE|DELETE FROM) ([a-z_]+)/g))
      writers.set(table!, (writers.get(table!) ?? new Set()).add(dirname(file)));
  }
  expect(writers.size).toBeGreaterThan(15);
  expect([...writers].filter(([, folders]) => folders.size > 1)).toEqual([]);
});
