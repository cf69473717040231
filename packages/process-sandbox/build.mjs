// Makes the files that have to exist on disk at run time. src/bundled.ts finds them.
import { cpSync } from 'node:fs';
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['src/network/namespace-helper-main.ts'],
  outfile: 'bundled/jail-namespace-helper.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
});
cpSync('etc', 'bundled', { recursive: true });
