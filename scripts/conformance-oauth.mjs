// node scripts/conformance-oauth.mjs [PATTERN], after a build, on Linux with Node 22 or later.
// Runs the OAuth client scenarios of the MCP conformance suite against the host.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execute } from '../bench/support/measure.mjs';
import { installPeer } from '../bench/support/setup.mjs';
import { nodeOnLoopbackOnly } from './loopback-only.mjs';

const SUITE_VERSION = '0.2.0-alpha.12';
const REVISIONS = ['2025-11-25', '2026-07-28', '2025-03-26'];
/** Of the optional extensions, only this one is served. */
const EXTENSION = /^auth\/client-credentials-/;
const CLIENT = fileURLToPath(new URL('conformance-oauth-client.mjs', import.meta.url));

const [pattern = '', suite] = process.argv.slice(2);
if (suite) await runAll();
else {
  const path = join(await installPeer('@modelcontextprotocol/conformance', SUITE_VERSION), 'dist/index.js');
  process.exitCode = spawnSync(...nodeOnLoopbackOnly(process.argv[1], pattern, path), { stdio: 'inherit' }).status ?? 1;
}

async function runAll() {
  const listing = await execute(process.execPath, [suite, 'list', '--client']);
  const scenarios = [...listing.matchAll(/- (auth\/\S+) \[(.*)\]/g)].filter(([, name]) => name.match(pattern));
  if (scenarios.length === 0) throw new Error('No scenario matches.');
  for (const [, name, revisions] of scenarios) {
    if (EXTENSION.test(name)) run(name, 'extension', []);
    for (const revision of REVISIONS)
      if (revisions.includes(revision)) run(name, revision, ['--spec-version', revision]);
  }
}

/** The suite fails a scenario for a warning too. */
function run(name, label, flags) {
  const command = `${process.execPath} ${CLIENT}`;
  const args = [suite, 'client', '--command', command, '--scenario', name, ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  console.log(`${status === 0 ? 'pass' : 'fail'}  ${label.padEnd(12)}${name}`);
  if (status === 0) return;
  console.log(stdout, stderr);
  process.exitCode = 1;
}
