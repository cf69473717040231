// node scripts/conformance.mjs, after a build, on Linux with Node 22 or later.
// Runs the server scenarios of the MCP conformance suite against the gateway, with a fixture plugin behind it.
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

/** The scenarios, and single checks within scenarios, that are not expected to pass, and why. Everything else must pass. */
const NOT_APPLICABLE = [
  [
    /^(prompts-|completion-|input-required-result-non-tool)|prompts-list-caching/,
    'Plugins have no prompts, so there is nothing to complete.',
  ],
  [/logging/, "A plugin's log goes to the owner, not to clients."],
  [/^tools-call-(audio|embedded-resource|mixed-content)$/, 'A result holds text, images, data and assets.'],
  [
    /^resources-(read-|templates-read|(un)?subscribe)/,
    'The only resources are assets, which never change, and the suite reads test:// addresses.',
  ],
  [
    /sampling|list-roots|capability-check|(undeclared|missing)-capability/,
    "Plugins cannot use the client's model or roots.",
  ],
  [
    /^(tools-call-elicitation|elicitation-|input-required-result-(basic-elicitation|multi|ignore-extra))/,
    "It wants a tool's own form, and the gateway's one form is the approval.",
  ],
  [/^server-sse-polling$/, 'Streams cannot be resumed, which is optional.'],
  [/^http-custom-header/, 'No tool is listed with x-mcp-header.'],
  [
    /composition-keywords-preserved$/,
    'A departure: allOf, anyOf and oneOf at the top of a schema are shown merged, since model APIs refuse them.',
  ],
];

if (process.argv[2]) await runAll(process.argv[2]);
else {
  if (parseInt(process.versions.node) < 22) throw new Error('The conformance suite needs Node 22 or later.');
  const suite = join(await installPeer('@modelcontextprotocol/conformance', SUITE_VERSION), 'dist/index.js');
  process.exitCode = spawnSync(...nodeOnLoopbackOnly(process.argv[1], suite), { stdio: 'inherit' }).status ?? 1;
}

async function runAll(suite) {
  const { host, home } = await hostWith([FIXTURE]);
  await host.close();
  const { token } = JSON.parse(await plugyard(home, 'tokens', 'create', 'conformance', '--json'));
  const daemon = await serve(home);
  const relay = await relayTo(`${daemon.mcp}?plugin=fixture`, token);
  try {
    const listing = await execute(process.execPath, [suite, 'list', '--server']);
    for (const revision of REVISIONS) {
      const names = [...listing.matchAll(/- (\S+) \[(.*)\]/g)].filter(([, , revisions]) =>
        revisions.includes(revision),
      );
      const outcomes = [];
      for (const [, name] of names) outcomes.push(await runScenario(suite, relay.url, revision, name));
      const count = (outcome) => outcomes.filter((other) => other === outcome).length;
      console.log(
        `${revision}: ${count('pass')} pass, ${count('in part')} pass in part, ${count('fail')} fail, ${count('n/a')} do not apply.\n`,
      );
      if (count('fail') > 0 || count('pass') === 0) process.exitCode = 1;
    }
  } finally {
    relay.server.close();
    await daemon.stop();
  }
}

async function runScenario(suite, url, revision, name) {
  const say = (outcome, ...notes) => (
    console.log([`${outcome.padEnd(8)}${name}`, ...notes].join('\n          ')), outcome
  );
  if (whyNot(name)) return say('n/a', whyNot(name));
  const dir = folder();
  const flags = ['--url', url, '--spec-version', revision, '--scenario', name, '--output-dir', dir];
  // Its exit code says only that some check failed. The file says which.
  await execute(process.execPath, [suite, 'server', ...flags]).catch(() => {});
  const checks = JSON.parse(readFileSync(join(dir, readdirSync(dir)[0], 'checks.json'), 'utf8'));
  const failed = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
  const notes = failed.map(
    ({ id, errorMessage, description }) => `${id}: ${whyNot(id) ?? errorMessage ?? description}`,
  );
  if (failed.some(({ id }) => !whyNot(id)) || !checks.some(({ status }) => status === 'SUCCESS'))
    return say('fail', ...notes);
  return say(failed.length > 0 ? 'in part' : 'pass', ...notes);
}

function whyNot(name) {
  return NOT_APPLICABLE.find(([pattern]) => pattern.test(name))?.[1];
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
