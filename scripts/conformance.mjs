// node scripts/conformance.mjs [PATTERN], after a build, on Linux with Node 22 or later.
// Runs the MCP conformance suite: its server scenarios against the gateway, with a fixture plugin behind it, and its
// client scenarios against mcp-supervisor. Those for OAuth are conformance-oauth.mjs's.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { execute } from '../bench/support/measure.mjs';
import { folder, hostWith, installPeer, plugyard, serve } from '../bench/support/setup.mjs';
import { nodeOnLoopbackOnly } from './loopback-only.mjs';

const SUITE_VERSION = '0.2.0-alpha.12';
const REVISIONS = ['2025-11-25', '2026-07-28'];
const FIXTURE = fileURLToPath(new URL('conformance-plugin', import.meta.url));
const CLIENT = fileURLToPath(new URL('conformance-client.mjs', import.meta.url));

/** The scenarios that are known to fail, and why. No revision requires one of them. Any other failure fails the run. */
const KNOWN_FAILURES = {
  '2025-11-25 server server-sse-polling': 'Streams cannot be resumed.',
  '2026-07-28 server json-schema-2020-12': 'allOf at the top of a schema is shown merged, since model APIs refuse it.',
  '2026-07-28 server http-custom-header-server-validation': 'No tool is listed with x-mcp-header.',
};

const [pattern = '', suite] = process.argv.slice(2);
if (suite) await runAll();
else {
  if (parseInt(process.versions.node) < 22) throw new Error('The conformance suite needs Node 22 or later.');
  const path = join(await installPeer('@modelcontextprotocol/conformance', SUITE_VERSION), 'dist/index.js');
  process.exitCode = spawnSync(...nodeOnLoopbackOnly(process.argv[1], pattern, path), { stdio: 'inherit' }).status ?? 1;
}

async function runAll() {
  const { host, home } = await hostWith([FIXTURE]);
  await host.plugins.grant('fixture', { sampling: true });
  await host.close();
  const { token } = JSON.parse(await plugyard(home, 'tokens', 'create', 'conformance', '--json'));
  const daemon = await serve(home);
  const relay = await relayTo(`${daemon.mcp}?plugin=fixture`, token);
  const targets = { server: ['--url', relay.url], client: ['--command', `${process.execPath} ${CLIENT}`] };
  try {
    for (const [role, target] of Object.entries(targets)) {
      const listing = [
        ...(await execute(process.execPath, [suite, 'list', `--${role}`])).matchAll(/- (\S+) \[(.*)\]/g),
      ];
      for (const revision of REVISIONS) {
        const labels = listing
          .filter(([, name, revisions]) => revisions.includes(revision) && !name.startsWith('auth/'))
          .map(([, name]) => `${revision} ${role} ${name}`);
        if (labels.length === 0) throw new Error(`The suite lists no ${role} scenario for ${revision}.`);
        const chosen = labels.filter((label) => label.match(pattern));
        let passed = 0;
        for (const label of chosen) passed += Number(await runScenario(label, target));
        if (chosen.length > 0) console.log(`${revision} ${role}: ${passed} of ${chosen.length} pass.\n`);
      }
    }
  } finally {
    relay.server.close();
    await daemon.stop();
  }
}

/** Says whether it passed. A warning counts as a failure, and so does a scenario that checked nothing. */
async function runScenario(label, target) {
  const [revision, role, name] = label.split(' ');
  const dir = folder();
  const flags = [...target, '--spec-version', revision, '--scenario', name, '--output-dir', dir];
  // Its exit code says only that something failed. The file says what.
  const crash = await execute(process.execPath, [suite, role, ...flags]).then(
    () => undefined,
    (error) => error.message,
  );
  const checks = JSON.parse(readFileSync(join(dir, readdirSync(dir)[0], 'checks.json'), 'utf8'));
  const notes = checks
    .filter(({ status }) => status === 'FAILURE' || status === 'WARNING')
    .map(({ id, errorMessage, description }) => `${id}: ${errorMessage ?? description}`);
  if (notes.length === 0 && crash) notes.push(crash);
  if (notes.length === 0 && !checks.some(({ status }) => status === 'SUCCESS')) notes.push('No check ran.');
  const hasPassed = notes.length === 0;
  const known = KNOWN_FAILURES[label];
  if (hasPassed === (known !== undefined)) process.exitCode = 1;
  const remarks = known ? [hasPassed ? 'Take it off the list of known failures.' : `Known: ${known}`] : notes;
  console.log([`${hasPassed ? 'pass' : 'fail'}  ${label}`, ...remarks].join('\n        '));
  return hasPassed;
}

/** The suite cannot send a token. This adds one, and leaves all else as it is, Host and Origin too. */
async function relayTo(target, token) {
  const server = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    const forwarded = request(target, { method: incoming.method, headers, agent: false }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      pipeline(answer, outgoing, () => {});
    });
    pipeline(incoming, forwarded, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, url: `http://127.0.0.1:${server.address().port}/mcp` };
}
