// Requests with a bound key, beside the same requests with a key that the plugin holds.
import { keyedApi, keyedModule } from './support/keyed-api.mjs';
import { alternate, withPeakMemory } from './support/measure.mjs';
import { hostWith } from './support/setup.mjs';

const REQUESTS = 200;
const UPLOAD_MB = 1000;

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

export async function run() {
  const api = await keyedApi();
  const clients = ['bound', 'unbound'].map((id) => keyedModule(id, ['get', 'upload'], CLIENT));
  const { host, call } = await hostWith(clients, { env: api.env });
  try {
    await api.admit(host, 'bound', { isBound: true });
    await api.admit(host, 'unbound', { isBound: false });
    const sides = (tool, count, per = 1) => {
      const time = (id) => async () => (await call(`${id}__${tool}`, { url: api.url, count })).data.ms / per;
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
    await api.stop();
    await host.close();
  }
}
