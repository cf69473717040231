import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../../../test/support/certificate.ts';
import { tempDir } from '../../../test/support/files.ts';
import { lacks } from '../../../test/support/programs.ts';

// A process of its own, because Node reads NODE_EXTRA_CA_CERTS only when it starts.
const CLIENT = `
  import { connect } from 'node:net';
  import { createAddressPolicy, createGuardedFetch, download } from '@plugyard/sandboxed-fetch';
  const [port, destination] = process.argv.slice(1);
  const network = { resolve: async () => ['8.8.8.8'], dial: () => connect(Number(port), '127.0.0.1') };
  const policy = createAddressPolicy({ anyPublic: true }, network);
  const { fetch } = createGuardedFetch(policy);
  const save = (url, headers) => download(url, { policy, destination, headers, maxBytes: 1e7 }).then(({ size }) => size);
  const outcomes = [
    fetch('https://good.example/').then((response) => response.text()).then((text) => text.length),
    save('https://good.example/'),
    fetch('https://other.example/', { headers: { host: 'good.example' } }),
    save('https://other.example/', { host: 'good.example' }),
    save('https://good.example/downgrade'),
  ];
  console.log(JSON.stringify(await Promise.all(outcomes.map((outcome) => outcome.catch((error) => error.message)))));
`;

test.skipIf(lacks('openssl'))('a certificate must fit the name, and a download never leaves https', async () => {
  const dir = tempDir();
  const { key, cert, certFile } = selfSigned('good.example');
  const server = createServer({ key, cert }, ({ url }, response) => {
    if (url === '/downgrade') response.writeHead(302, { location: 'http://good.example/' });
    response.end('x'.repeat(3_000_000));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');

  const args = ['--input-type=module', '-e', CLIENT, String((server.address() as AddressInfo).port), join(dir, 'out')];
  const env = { NODE_EXTRA_CA_CERTS: certFile };
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, env });
  const wrongName = expect.stringMatching(/No secure connection to other\.example.*altnames/);
  expect(JSON.parse(stdout)).toEqual([
    3_000_000,
    3_000_000,
    wrongName,
    wrongName,
    expect.stringContaining('not encrypted'),
  ]);
});
