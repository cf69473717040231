// Input past a limit is refused within a second, by a daemon whose heap is capped.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { connect } from '@plugyard/host-daemon/client';
import { echoModule, mercuryManifest } from '../support/echo-plugins.mjs';
import { execute, milliseconds } from '../support/measure.mjs';
import { folder, hostWith, serve } from '../support/setup.mjs';

const TOKEN = 'the-soak-token';
const HEAP_MB = 192;

const FLOOD = `import json, sys
tool = json.load(sys.stdin)["tool"]
while tool == "stdout": sys.stdout.write("x" * 65536)
reply = {"state": {"NOTE": "x" * 9000}} if tool == "state" else {"output": {"artifacts": [{"url": "http://127.0.0.1/"}] * 65}}
json.dump({"ok": True, "output": {}, **reply}, sys.stdout)
`;

/** It writes its long reply in pieces: the time to build it whole would count against the host. */
const SERVER = `
  import { createInterface } from 'node:readline';
  const megabyte = Buffer.alloc(1e6, 'x');
  function flood(id) {
    process.stdout.write('{"jsonrpc":"2.0","id":' + id + ',"result":{"content":[{"type":"text","text":"');
    for (let count = 0; count < 65; count++) process.stdout.write(megabyte);
    process.stdout.write('"}]}}\\n');
  }
  createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const answer = (result) => console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    if (method === 'tools/call' && params.arguments.flood) flood(id);
    else if (method !== 'tools/call' && id) answer({ tools: [{ name: 'echo' }] });
  });`;

/** Headers alone, which claim more than they hold. */
const ARCHIVES = `import tarfile, zipfile
with zipfile.ZipFile("many.zip", "w") as archive:
    for number in range(100_001): archive.writestr(str(number), "")
huge = tarfile.TarInfo("huge")
huge.size = 2_000_000_000
__import__("gzip").open("huge.tgz", "wb").write(huge.tobuf() + bytes(10_000_000))
`;

export async function run({ isShort }) {
  const script = folder({
    'mosael.plugin.json': {
      id: 'flood',
      name: 'Flood',
      version: '1',
      permissions: [],
      runtime: { entry: 'main.py' },
      instance: { config: [{ key: 'NOTE', required: false }] },
      tools: { expose: 'all', declare: ['stdout', 'state', 'artifacts'].map((name) => ({ name, read_only: true })) },
    },
    'main.py': FLOOD,
  });
  const server = folder({
    'mercury-plugin.json': mercuryManifest('server', {
      kind: 'out-of-process',
      server: { command: 'node', args: ['server.mjs'] },
    }),
    'server.mjs': SERVER,
  });
  const { host, home } = await hostWith([echoModule(), script, server]);
  await host.close();
  const files = folder({
    'large/mercury-plugin.json': '',
    'deep/mercury-plugin.json': '['.repeat(1e6),
    'catalog.json': '',
  });
  for (const file of ['large/mercury-plugin.json', 'catalog.json']) truncateSync(join(files, file), 3e9);
  await execute('python3', ['-c', ARCHIVES], { cwd: files });

  const daemon = await serve(home, { env: { PLUGYARD_TOKEN: TOKEN, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  try {
    const api = await connect({ url: daemon.url, token: TOKEN });
    const cases = Object.entries(casesFor(api, daemon.url, files));
    let slowestMs = 0;
    for (const [name, [expected, attempt]] of cases) {
      let refusal;
      const tookMs = await milliseconds(
        async () =>
          (refusal = await attempt().then(
            (result) => result?.error,
            (error) => error,
          )),
      );
      assert.match(
        `${refusal?.code} ${refusal?.message}`,
        expected,
        `${name} was not refused as it should be: ${refusal?.message}`,
      );
      // The short form runs in CI, where a busy machine must not fail the build.
      assert.ok(isShort || tookMs < 1000, `${name} took ${Math.round(tookMs)} ms to refuse.`);
      slowestMs = Math.max(slowestMs, tookMs);
    }
    assert.equal((await api.tools.call('module__echo', { text: 'still here' })).text, 'still here');
    return `${cases.length} inputs past a limit were refused under a ${HEAP_MB} MB heap, the slowest in ${Math.round(slowestMs)} ms.`;
  } finally {
    await daemon.stop('SIGKILL');
  }
}

function casesFor(api, url, files) {
  const post = async (path, body, headers) => {
    const outgoing = request(url + path, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${TOKEN}`,
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...headers,
      },
    });
    outgoing.on('error', () => {}).write(body);
    const [response] = await once(outgoing, 'response');
    const answer = Buffer.concat(await response.toArray()).toString();
    outgoing.destroy();
    return { error: { code: response.statusCode, message: answer } };
  };
  const deep = `{"name":"module__echo","input":{"text":${'['.repeat(200_000)}${']'.repeat(200_000)}}}`;
  const workflow = (text) => api.workflows.check({ file: 'a.yaml', text });
  return {
    'An API body of 1 GB': [/^413/, () => post('/api/tools/call', '{', { 'content-length': 1e9 })],
    'An MCP message of 1 GB': [/^413/, () => post('/mcp', '{', { 'content-length': 1e9 })],
    'Input nested 200,000 deep': [
      /INPUT_INVALID/,
      () => post('/api/tools/call', deep, { 'content-length': deep.length }),
    ],
    'A manifest of 3 GB': [/MANIFEST_INVALID/, () => api.plugins.preview(join(files, 'large'))],
    'A manifest nested a million deep': [/MANIFEST_INVALID/, () => api.plugins.preview(join(files, 'deep'))],
    'A zip of 100,001 files': [/LIMIT_EXCEEDED/, () => api.plugins.preview(join(files, 'many.zip'))],
    'A tarball that unpacks to 2 GB': [/LIMIT_EXCEEDED/, () => api.plugins.preview(join(files, 'huge.tgz'))],
    'A catalog of 3 GB': [/CATALOG_INVALID.*limit/, () => api.sources.add(join(files, 'catalog.json'))],
    'A workflow of 11 MB': [/WORKFLOW_INVALID/, () => workflow('# padding\n'.repeat(1.1e6))],
    'A workflow nested 100,000 deep': [/WORKFLOW_INVALID/, () => workflow(`nodes: ${'['.repeat(100_000)}`)],
    'A script that prints without end': [/LIMIT_EXCEEDED/, () => api.tools.call('flood__stdout')],
    'A state value of 9,000 characters': [/LIMIT_EXCEEDED/, () => api.tools.call('flood__state')],
    'A result with 65 artifacts': [/LIMIT_EXCEEDED/, () => api.tools.call('flood__artifacts')],
    'An MCP reply of 65 MB': [/LIMIT_EXCEEDED/, () => api.tools.call('server__echo', { flood: true })],
    '257 calls in flight': [
      /BUSY/,
      () => Promise.race(Array.from({ length: 257 }, () => api.tools.call('server__echo'))),
    ],
  };
}
