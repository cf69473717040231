// Requests with a bound key, beside the same requests with a key that the plugin holds.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { alternate, execute, withPeakMemory } from './support/measure.mjs';
import { folder, hostWith } from './support/setup.mjs';

const KEY = 'sk-bench-0123456789abcdefghijklmnopqrstuvwxyz';
const REQUESTS = 200;
const UPLOAD_MB = 1000;

const API = `
  const read = (name) => require('node:fs').readFileSync(name);
  const answer = JSON.stringify({ text: 'An answer of about one kilobyte. '.repeat(30) });
  require('node:https').createServer({ key: read('key'), cert: read('cert') }, (request, response) => {
    response.statusCode = request.headers.authorization === 'Bearer ${KEY}' ? 200 : 401;
    request.resume().on('end', () => response.end(answer));
  }).listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

const CLIENT = `
  import { once } from 'node:events';
  import { request } from 'node:https';
  import { Readable } from 'node:stream';
  export function activate(ctx) {
    const headers = { authorization: 'Bearer ' + ctx.secrets.get('API_KEY') };
    const timed = (name, work) => ctx.tools.register({ name, async execute(input) {
      const start = performance.now();
      await work(input, (status) => { if (status !== 200) throw new Error('The server answered ' + status); });
      return { ms: performance.now() - start };
    } });
    timed('get', async ({ url, count }, check) => {
      for (let done = 0; done < count; done++) {
        const response = await fetch(url, { headers });
        check(response.status);
        await response.json();
      }
    });
    timed('upload', async ({ url, count }, check) => {
      const upload = Readable.from(Array(count).fill(Buffer.alloc(1e6))).pipe(request(url, { method: 'PUT', headers }));
      check((await once(upload, 'response'))[0].resume().statusCode);
    });
  }`;

const client = (id) =>
  folder({
    'mercury-plugin.json': {
      manifestVersion: 1,
      id,
      name: id,
      version: '1.0.0',
      description: 'Calls an API.',
      engines: { mercury: '>=1.4.0 <2.0.0', pluginApi: '^1.0.0' },
      kind: 'in-process',
      entry: 'index.mjs',
      permissions: { secrets: ['API_KEY'] },
      contributes: { tools: ['get', 'upload'].map((name) => ({ name, description: 'Times itself.' })) },
    },
    'index.mjs': CLIENT,
  });

export async function run() {
  const cwd = folder();
  const certificate = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -days 2';
  await execute('openssl', `${certificate} -subj /CN=bench -addext subjectAltName=IP:127.0.0.1`.split(' '), { cwd });
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: join(cwd, 'cert') };
  const { host, call } = await hostWith([client('bound'), client('unbound')], { env });
  const server = spawn(process.execPath, ['-e', API], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const address = `127.0.0.1:${Number((await once(server.stdout, 'data'))[0])}`;
    await host.secrets.bind('bound', 'API_KEY', [address]);
    for (const id of ['bound', 'unbound']) {
      await host.secrets.set(id, 'API_KEY', KEY);
      await host.plugins.grant(id, { hosts: [address] });
    }
    const sides = (tool, count, per = 1) => {
      const time = (id) => async () =>
        (await call(`${id}__${tool}`, { url: `https://${address}/`, count })).data.ms / per;
      return { ours: time('bound'), peer: time('unbound') };
    };
    const requests = await alternate(sides('get', REQUESTS, REQUESTS / 1000), { rounds: 41, warmUps: 15 });
    await sides('upload', 50).ours();
    const { result: uploads, memoryRow } = await withPeakMemory(() =>
      alternate(sides('upload', UPLOAD_MB), { rounds: 3, warmUps: 0 }),
    );
    return [
      {
        work: 'A request with a bound key, on a kept connection',
        unit: 'µs',
        ...requests,
        peerName: 'unbound',
        atMost: 1.5,
      },
      { work: 'A 1 GB upload with a bound key', unit: 'ms', ...uploads, peerName: 'unbound' },
      memoryRow,
    ];
  } finally {
    server.kill();
    await host.close();
  }
}
