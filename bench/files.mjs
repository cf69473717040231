// A large artifact, and a large workflow.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { echoModule } from './support/echo-plugins.mjs';
import { alternate, execute, milliseconds, withPeakMemory } from './support/measure.mjs';
import { folder, hostWith } from './support/setup.mjs';

const FILE_SERVER = `
  const chunk = require('node:crypto').randomBytes(1e6);
  require('node:http').createServer((request, response) => {
    const chunks = Number(request.url.slice(1));
    response.writeHead(200, { 'content-length': chunks * chunk.length, etag: '"1"' });
    require('node:stream').Readable.from(Array(chunks).fill(chunk)).pipe(response);
  }).listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

export async function run() {
  const puller = folder({
    'mosael.plugin.json': {
      id: 'pull',
      name: 'Pull',
      version: '1.0.0',
      permissions: [],
      runtime: { kind: 'process', entry: 'main.py' },
      tools: { expose: 'all', declare: [{ name: 'url' }] },
    },
    'main.py':
      'import json, sys\njson.dump({"ok": True, "output": {"artifact": json.load(sys.stdin)["input"]}}, sys.stdout)\n',
  });
  const bench = await hostWith([puller, echoModule()]);
  const server = spawn(process.execPath, ['-e', FILE_SERVER], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const address = `127.0.0.1:${Number((await once(server.stdout, 'data'))[0])}`;
    await bench.host.plugins.grant('pull', { hosts: [address] });
    return [...(await artifact(bench, `http://${address}`)), ...(await workflows(bench.host))];
  } finally {
    server.kill();
    await bench.host.close();
  }
}

async function artifact({ host, call }, origin) {
  await call('pull__url', { url: `${origin}/1` });
  const [url, file] = [`${origin}/2000`, join(folder(), 'file')];
  const sides = {
    async ours() {
      let result;
      const time = await milliseconds(async () => (result = await call('pull__url', { url })));
      await host.assets.remove(result.data.asset_id);
      return time;
    },
    async peer() {
      const time = await milliseconds(() =>
        execute('curl', ['--silent', '--fail', '--noproxy', '*', '--output', file, url]),
      );
      rmSync(file);
      return time;
    },
  };
  const { result: times, memoryRow } = await withPeakMemory(() => alternate(sides, { rounds: 5 }));
  return [{ work: 'A 2 GB artifact, by URL', unit: 'ms', ...times, peerName: '`curl`', atMost: 1.5 }, memoryRow];
}

async function workflows(host) {
  const rows = [];
  const inputs = {
    chain: (index) => (index === 0 ? 'start' : `{{n${index - 1}.output}}`),
    'fan-out': (index) => (index === 0 ? 'start' : '{{n0.output}}'),
  };
  for (const [shape, inputOf] of Object.entries(inputs)) {
    const timeRun = (count) => {
      const nodes = Array.from(
        { length: count },
        (_, index) => `  n${index}: { tool: module__echo, input: { text: "${inputOf(index)}" } }`,
      );
      return () =>
        milliseconds(async () => {
          const { status } = await host.workflows.run({ file: 'bench.yaml', text: ['nodes:', ...nodes].join('\n') });
          if (status !== 'succeeded') throw new Error(`The workflow ${status}.`);
        });
    };
    rows.push({
      work: `A workflow of 1,000 nodes, ${shape}`,
      unit: 'ms',
      ...(await alternate({ ours: timeRun(1000), peer: timeRun(100) }, { rounds: 5 })),
      peerName: 'of 100 nodes',
      atMost: 12,
    });
  }
  return rows;
}
