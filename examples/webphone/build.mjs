// Bundles the page, and then the server with the page inside it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const common = { bundle: true, minify: true, format: 'esm', logLevel: 'warning' };

const { outputFiles } = await build({
  ...common,
  entryPoints: ['page/app.ts', 'page/microphone-worklet.ts', 'page/style.css'],
  outdir: 'page',
  write: false,
  allowOverwrite: true,
});
const page = {
  '/': readFileSync('page/index.html', 'utf8'),
  '/icon.svg': readFileSync('page/icon.svg', 'utf8'),
  ...Object.fromEntries(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text])),
};

await build({
  ...common,
  entryPoints: ['src/main.ts'],
  outfile: 'server.mjs',
  platform: 'node',
  target: 'node20',
  define: { PAGE_FILES: JSON.stringify(page) },
  // CommonJS packages in an ES module bundle still call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
});
