import { once } from 'node:events';
import { createServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { selfSigned } from '../../../test/support/certificate.ts';
import { tempDir } from '../../../test/support/files.ts';
import { TEST_ENV } from '../../../test/support/host.ts';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { lacks } from '../../../test/support/programs.ts';
import { errorOf } from './probe-plugins.ts';
import { dataOf } from './sample-plugins.ts';
import { openShell } from './shell-plugin.ts';

const ONLINE = { permissions: ['network:web'] };
const ADDRESS = 'https://api.example.test';

/** A server whose authority is in one file with its key, as some are kept. */
async function companyServer() {
  const { key, cert } = selfSigned('api.example.test');
  const server = createServer({ key, cert }, (_, response) => response.end('hello ')).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const authority = join(
    tempDir({ 'company.pem': `${String(key)}${String(cert)}`.replaceAll('\n', '\r\n') }),
    'company.pem',
  );
  return { port: (server.address() as AddressInfo).port, authority };
}

describe.skipIf(lacks('bwrap') || lacks('openssl') || lacks('curl') || lacks('python3'))('a jailed plugin', () => {
  test.for(['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'])('trusts the authority in %s, in any language', async (name) => {
    const { port, authority } = await companyServer();
    const env = { ...TEST_ENV, [name]: authority, TZ: 'Asia/Tokyo', SOME_TOKEN: 'secret' };
    const { sh } = await openShell(ONLINE, { env, network: routeToLoopback(port) });
    const clients = `curl -sS ${ADDRESS}
      node -e "fetch('${ADDRESS}').then((response) => response.text()).then((text) => process.stdout.write(text))"
      python3 -c "import urllib.request as r; print(r.urlopen('${ADDRESS}').read().decode(), end='')"
      cat $SSL_CERT_FILE $NODE_EXTRA_CA_CERTS ${authority} | grep PRIVATE; echo $TZ $SOME_TOKEN`;
    expect(dataOf(await sh(clients)).out).toBe('hello hello hello Asia/Tokyo');
  });

  test("reaches the owner's mirror of a registry that it declares, without the login, unless its own setting says otherwise", async () => {
    const mirror = await serve((request, response) => response.end(request.url));
    const env = {
      ...TEST_ENV,
      PIP_INDEX_URL: mirror.url.replace('//', '//me:token@') + '/simple',
      npm_config_registry: mirror.url,
    };
    const instance = { config: [{ key: 'PIP_INDEX_URL', required: false }] };
    const { host, sh } = await openShell({ package_sources: ['pypi'], instance }, { env });
    const script = 'curl -sS $UV_DEFAULT_INDEX; echo " $PIP_INDEX_URL $npm_config_registry"';
    expect(dataOf(await sh(script)).out).toBe(`/simple ${mirror.url}/simple`);
    await host.settings.set('demo', 'PIP_INDEX_URL', 'https://own.example.test');
    expect(dataOf(await sh(script)).out).toBe('/simple https://own.example.test');
  });

  test('that asks for network:localhost is offered the server in its settings, and gets no more', async () => {
    const { port, url } = await serve((_, response) => response.end('scene'));
    const config = [
      { key: 'EDITOR_HOST', default: 'localhost' },
      { key: 'EDITOR_PORT', default: String(port) },
    ];
    const network = routeToLoopback(port, { localhost: ['127.0.0.1'] });
    const { host, sh, info } = await openShell(
      { permissions: ['network:localhost'], instance: { config } },
      { network },
    );
    expect((await info()).permissions.offered).toEqual([{ kind: 'host', target: `localhost:${port}` }]);
    expect(await sh(`curl -sS ${url}`)).toMatchObject({ ok: false });
    await host.plugins.grant('demo', { hosts: [`localhost:${port}`] });
    expect(dataOf(await sh('curl -sS http://$EDITOR_HOST:$EDITOR_PORT')).out).toBe('scene');
    expect(await sh('curl -sS http://api.example.test')).toMatchObject({ ok: false });
    expect((await info()).permissions.offered).toEqual([]);
  });

  test("goes through the owner's proxy to what it may reach, and never learns of the proxy", async () => {
    const { port, authority } = await companyServer();
    const asked: string[] = [];
    const proxy = await serve(() => {});
    proxy.server.on('connect', ({ url, headers }, client) => {
      asked.push(`${url} ${atob(headers['proxy-authorization']?.slice(6) ?? '')}`);
      client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(client);
    });
    const env = { ...TEST_ENV, SSL_CERT_FILE: authority, HTTPS_PROXY: `http://me:p%40ss@127.0.0.1:${proxy.port}` };
    const network = { resolve: () => Promise.reject(new Error('Only the proxy knows outside names.')) };
    const { host, sh } = await openShell({}, { env, network }, { hosts: ['api.example.test'] });
    expect(dataOf(await sh(`curl -sS ${ADDRESS}; env | grep -i '^[a-z]*_proxy='; true`)).out).toBe('hello');
    expect(errorOf(await sh('curl -sS https://other.example.test')).hint).toContain('other.example.test');
    expect(asked).toEqual(['api.example.test:443 me:p@ss']);

    await host.plugins.grant('demo', { hostNetwork: true });
    expect(dataOf(await sh('echo $https_proxy $NODE_USE_ENV_PROXY')).out).toBe(`${env.HTTPS_PROXY} 1`);
  });
});
