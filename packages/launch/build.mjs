// Makes the file that has to exist on disk at run time. src/server-command.ts finds it.
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['src/beside-code-main.ts'],
  outfile: 'bundled/beside-code.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
});
