// Bundles the CLI with all that it needs, so that the installed package has no dependencies.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';

const { version } = JSON.parse(readFileSync('../../package.json', 'utf8'));

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/cli.ts'],
  outdir: 'dist/bin',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  // Each `import()` becomes a file of its own, so a command loads only what it uses.
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minifyWhitespace: true,
  minifySyntax: true,
  define: { PLUGYARD_VERSION: JSON.stringify(version) },
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});

// Bundled code looks for these one folder up from itself, just as it does in its own package.
cpSync('node_modules/@photostructure/sqlite/prebuilds', 'dist/prebuilds', { recursive: true });
for (const name of readdirSync('../../packages')) {
  const bundled = `../../packages/${name}/bundled`;
  if (existsSync(bundled)) cpSync(bundled, 'dist/bundled', { recursive: true });
}
cpSync('templates', 'dist/templates', { recursive: true });

// The built-in catalog. The WhatsApp example stays out, since its bundle holds GPL code.
const leftOut = new Set(['whatsapp', 'channel-kit', 'node_modules', '__pycache__', '.turbo', 'turbo.json']);
cpSync('../../examples', 'dist/examples', { recursive: true, filter: (path) => !leftOut.has(basename(path)) });
// With the shared code inside it, a copy of a channel example builds by itself.
for (const name of ['desktop', 'webphone'])
  cpSync('../../examples/channel-kit/src', `dist/examples/${name}/channel-kit`, { recursive: true });
