// Bundles the CLI with all that it needs, so that the installed package has no dependencies.
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { listFormats } from '@plugyard/manifest-schema';
import { build } from 'esbuild';
import { build as rolldown } from 'rolldown';
import { thirdPartyNotices } from './third-party.mjs';

const { version } = JSON.parse(readFileSync('../../package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
// Each `import()` becomes a file of its own, so a command loads only what it uses. They are CommonJS, for `bin.ts`.
const cli = (groups) =>
  bundle('src/cli.ts', '[name]-[hash].cjs', { PLUGYARD_VERSION: JSON.stringify(version) }, groups);
const { output: split } = await rolldown({ ...cli(), write: false });
// What is always loaded together is one file, since sixty small ones take longer to load than their code does to run.
const base = loadedWith(split, '/apps/cli/src/cli.ts');
const host = loadedWith(split, '/packages/host/dist/index.js', '/apps/host-daemon/dist/local-api.js');
const { output: chunks } = await rolldown(
  cli([
    { name: 'base', test: (id) => base.has(id) || id.includes('/packages/core/') },
    { name: 'host', test: (id) => host.has(id) },
  ]),
);
const fileOf = (name) => JSON.stringify(chunks.find((chunk) => chunk.name === name).fileName);
await rolldown(bundle('src/bin.ts', 'cli.cjs', { MAIN_CHUNK: fileOf('cli'), HOST_CHUNK: fileOf('host') }));
chmodSync('dist/bin/cli.cjs', 0o755);
// The first release wrote this path into MCP clients' settings.
writeFileSync('dist/bin/cli.mjs', "#!/usr/bin/env node\nimport './cli.cjs';\n", { mode: 0o755 });

// Bundled code looks for these one folder up from itself, just as it does in its own package.
cpSync('node_modules/@photostructure/sqlite/prebuilds', 'dist/prebuilds', { recursive: true });
for (const name of readdirSync('../../packages')) {
  const bundled = `../../packages/${name}/bundled`;
  if (existsSync(bundled)) cpSync(bundled, 'dist/bundled', { recursive: true });
}
cpSync('templates', 'dist/templates', { recursive: true });
cpSync('../web/dist', 'dist/page', { recursive: true });

// The built-in catalog: the examples that are plugins. WhatsApp stays out, since its bundle holds GPL code.
const manifests = listFormats().flatMap(({ files }) => files);
const leftOut = new Set(['node_modules', '__pycache__', '.turbo', 'turbo.json']);
for (const name of readdirSync('../../examples')) {
  const example = `../../examples/${name}`;
  if (name === 'whatsapp' || !manifests.some((file) => existsSync(`${example}/${file}`))) continue;
  cpSync(example, `dist/examples/${name}`, { recursive: true, filter: (path) => !leftOut.has(basename(path)) });
}
// With the shared code inside it, a copy of a channel example builds by itself.
for (const name of ['desktop', 'webphone'])
  cpSync('../../examples/channel-kit/src', `dist/examples/${name}/channel-kit`, { recursive: true });

// These ship as bundles of their own, and are read here only to learn which libraries they hold.
const others = await build({
  entryPoints: ['desktop/src/main.ts', 'webphone/src/main.ts', 'webphone/page/app.ts'].map(
    (entry) => `../../examples/${entry}`,
  ),
  outdir: 'unused',
  write: false,
  bundle: true,
  format: 'esm',
  platform: 'node',
  metafile: true,
});
const inputs = [...chunks.flatMap(({ moduleIds }) => moduleIds), ...Object.keys(others.metafile.inputs)];
writeFileSync('dist/THIRD-PARTY.txt', thirdPartyNotices(inputs));

/** The modules of the chunks that hold `entries`, and of all chunks that those load at once. */
function loadedWith(all, ...entries) {
  const isEntry = (id) => entries.some((entry) => id.replaceAll('\\', '/').endsWith(entry));
  const loaded = new Set(all.filter(({ moduleIds }) => moduleIds.some(isEntry)));
  for (const { imports } of loaded) for (const chunk of all) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  return new Set([...loaded].flatMap(({ moduleIds }) => moduleIds));
}

function bundle(input, entryFileNames, define, groups) {
  return {
    input,
    platform: 'node',
    preserveEntrySignatures: 'allow-extension',
    transform: { target: 'node20', define },
    checks: { ineffectiveChunkOptimization: false },
    output: {
      dir: 'dist/bin',
      format: 'cjs',
      strict: true,
      entryFileNames,
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      comments: false,
      minify: { compress: true, mangle: false, codegen: { asciiOnly: true } },
      ...(groups && {
        codeSplitting: { groups, includeDependenciesRecursively: false },
        // `bin.ts` compiles a chunk as it is, so the wrapper that Node puts around CommonJS is in the file.
        postBanner: '(function (exports, require, module, __filename, __dirname) {',
        postFooter: '})',
      }),
    },
  };
}
