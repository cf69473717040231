// An HTTPS API on loopback that wants a key, and plugins that call it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { mercuryManifest } from './echo-plugins.mjs';
import { execute } from './measure.mjs';
import { folder, KEEPS_CONNECTIONS } from './setup.mjs';

export const KEY = 'sk-bench-0123456789abcdefghijklmnopqrstuvwxyz';

const API = `
  const read = (name) => require('node:fs').readFileSync(name);
  const text = 'An answer of about one kilobyte. '.repeat(30);
  require('node:https').createServer({ key: read('key'), cert: read('cert'), ...${JSON.stringify(KEEPS_CONNECTIONS)} }, (request, response) => {
    response.statusCode = request.headers.authorization === 'Bearer ${KEY}' ? 200 : 401;
    request.resume().on('end', () => response.end(JSON.stringify({ path: request.url.slice(1), text })));
  }).listen(0, '127.0.0.1', function () { console.log(this.address().port); });`;

/** It runs in a process of its own. A host that has `env` trusts it, and `admit` gives a plugin its key and its address. */
export async function keyedApi() {
  const cwd = folder();
  const certificate = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -days 2';
  await execute('openssl', `${certificate} -subj /CN=bench -addext subjectAltName=IP:127.0.0.1`.split(' '), { cwd });
  const server = spawn(process.execPath, ['-e', API], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  process.on('exit', () => server.kill());
  const address = `127.0.0.1:${Number((await once(server.stdout, 'data'))[0])}`;
  return {
    url: `https://${address}/`,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: join(cwd, 'cert') },
    async admit(host, id, { isBound }) {
      if (isBound) await host.secrets.bind(id, 'API_KEY', [address]);
      await host.secrets.set(id, 'API_KEY', KEY);
      await host.plugins.grant(id, { hosts: [address] });
    },
    stop: () => (server.kill(), closed),
  };
}

/** An in-process plugin with the secret `API_KEY`, whose `source` registers these tools. */
export function keyedModule(id, tools, source) {
  return folder({
    'mercury-plugin.json': mercuryManifest(id, {
      kind: 'in-process',
      entry: 'index.mjs',
      permissions: { secrets: ['API_KEY'] },
      contributes: { tools: tools.map((name) => ({ name, description: 'Calls the API.', readOnly: true })) },
    }),
    'index.mjs': source,
  });
}
