// Lints the root package and each library as it would be published. It needs a build.
import { readdirSync } from 'node:fs';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

for (const pkgDir of ['.', ...readdirSync('packages').map((name) => `packages/${name}`)]) {
  // Packing the root would run its build. scripts/check-install.mjs tries the real tarballs.
  const { messages, pkg } = await publint({ pkgDir, pack: false, level: 'warning' });
  for (const message of messages) console.error(`${pkg.name}: ${formatMessage(message, pkg)}`);
  if (messages.length > 0) process.exitCode = 1;
}
