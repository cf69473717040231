// Writes docs/reference/ from the code, after a build. With a folder as its argument, it writes there.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cliPage } from './cli.mjs';
import { contextPage } from './context.mjs';
import { errorsPage } from './errors.mjs';
import { limitsPage } from './limits.mjs';
import { manifestPage } from './manifest.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const outDir = resolve(process.argv[2] ?? join(root, 'docs/reference'));
process.chdir(root);

const pages = {
  'mercury-manifest.md': manifestPage('mercury-plugin.schema.json'),
  'mosael-manifest.md': manifestPage('mosael.plugin.schema.json'),
  'ctx.md': contextPage(),
  'cli.md': await cliPage(),
  'errors.md': errorsPage(),
  'limits.md': limitsPage(),
};

mkdirSync(outDir, { recursive: true });
for (const [file, blocks] of Object.entries(pages)) {
  const text = ['<!-- Made by `npm run docs`. Do not edit. -->', ...blocks].join('\n\n');
  writeFileSync(join(outDir, file), formatted(file, text));
}

/** As `npm run format` would leave it. */
function formatted(file, input) {
  const biome = 'node_modules/@biomejs/biome/bin/biome';
  return execFileSync(process.execPath, [biome, 'format', `--stdin-file-path=${file}`], { input });
}
