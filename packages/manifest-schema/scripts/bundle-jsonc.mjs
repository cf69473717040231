// jsonc-parser ships a UMD build that bundlers cannot follow and an ES build that Node cannot load. The parts in use
// are bundled from the second, so that this package works both as it is and inside an application's bundle.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

await build({
  entryPoints: ['src/jsonc.d.ts'],
  outfile: 'dist/jsonc.js',
  bundle: true,
  format: 'esm',
  mainFields: ['module'],
  banner: { js: `/*! jsonc-parser\n${readFileSync('node_modules/jsonc-parser/LICENSE.md', 'utf8')}*/` },
});
