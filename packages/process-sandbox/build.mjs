// Makes the files that have to exist on disk at run time. src/bundled.ts finds them.
import { cpSync } from 'node:fs';
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['src/network/insider-main.ts'],
  outfile: 'bundled/jail-insider.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
});
cpSync('etc', 'bundled', { recursive: true });
