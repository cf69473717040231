// Lints each library as it would be published, after a build. scripts/check-install.mjs does so for the CLI's tarball.
import { readdirSync } from 'node:fs';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

for (const name of readdirSync('packages')) {
  const { messages, pkg } = await publint({ pkgDir: `packages/${name}`, pack: 'npm', level: 'warning' });
  for (const message of messages) console.error(`${pkg.name}: ${formatMessage(message, pkg)}`);
  if (messages.length > 0) process.exitCode = 1;
}
