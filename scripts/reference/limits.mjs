import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { daemonLimits, hostLimits } from './limit-tables.mjs';
import { table } from './markdown.mjs';

const HEAD = ['What', 'Limit', 'Past it'];

export function limitsPage() {
  return [
    '# Limits',
    `The limits of the host and the daemon are read from their constants, and the others from each package's README.
Those of a manifest's fields are with the [Mercury](mercury-manifest.md) and [Mosael](mosael-manifest.md) manifests.`,
    '## host',
    table(HEAD, hostLimits()),
    '## daemon',
    table(HEAD, daemonLimits()),
    ...readdirSync('packages').sort().flatMap(limitsOf),
  ];
}

function limitsOf(name) {
  const file = `packages/${name}/README.md`;
  if (!existsSync(file)) return [];
  const section = readFileSync(file, 'utf8')
    .split(/^## /m)
    .find((part) => part.startsWith('Limits'));
  const found = section?.match(/(?:^\|.*\n)+/gm)?.join('\n');
  if (!found) return [];
  const home = `../../packages/${name}`;
  const relinked = found.replace(
    /\]\((?!\w+:)([^)]+)\)/g,
    (_, to) => `](${posix.join(home, to.replace(/^#/, 'README.md#'))})`,
  );
  const { description } = JSON.parse(readFileSync(`packages/${name}/package.json`, 'utf8'));
  return [`## ${name}`, `${description} [README](${home}/README.md)`, relinked.trim()];
}
