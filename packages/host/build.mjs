// A thread needs a file of its own, which must still be found once the host has been bundled into a program.
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['dist/schemas/check-thread-main.js'],
  outfile: 'bundled/input-check.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
});
