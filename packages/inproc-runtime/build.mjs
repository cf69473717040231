import { copyFileSync } from 'node:fs';
import { build } from 'esbuild';

// CommonJS, because Node starts it sooner than an ES module.
await build({
  entryPoints: ['dist/guest/main.js'],
  outfile: 'bundled/module-guest.cjs',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
});
copyFileSync('dist/plugin-api.d.ts', 'bundled/mercury-plugin.d.ts');
