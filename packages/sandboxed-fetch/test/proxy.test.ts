import { text } from 'node:stream/consumers';
import { createAddressPolicy } from '@plugyard/sandboxed-fetch';
import { expect, test } from 'vitest';
import { routeToLoopback, serve } from '../../../test/support/loopback.ts';

/** A policy behind a proxy that answers `reply`. Direct connections go to loopback too, and are listed in `dialed`. */
async function behindProxy(reply: string, variables: (proxy: string) => Record<string, string>) {
  const { server, port } = await serve(() => {});
  server.on('connect', (_, client) => client.end(reply));
  const route = routeToLoopback(port, { 'nas.example.test': ['127.0.0.9'], 'evil.example.test': ['127.0.0.9'] });
  const proxyEnv = variables(`me:password@127.0.0.1:${port}`);
  const policy = createAddressPolicy({ anyPublic: true, granted: ['nas.example.test'] }, { ...route, proxyEnv });
  return { policy, dialed: route.dialed };
}

const OK = 'HTTP/1.1 200 OK\r\n\r\n';

test('a tunnel keeps what the server says first, and the address rules still hold', async () => {
  const { policy, dialed } = await behindProxy(`${OK}banner`, (proxy) => ({ all_proxy: proxy }));
  expect(await text(await policy.connect('api.example.test', 22))).toBe('banner');
  await expect(policy.connect('evil.example.test', 443)).rejects.toMatchObject({ code: 'NETWORK_REFUSED' });
  expect(dialed).toEqual([]);
  (await policy.connect('nas.example.test', 443)).destroy();
  expect(dialed).toEqual(['127.0.0.9:443']);
});

test.for([
  ['*', true],
  ['example.test', true],
  ['other.test, .EXAMPLE.test', true],
  ['*.example.test:443', true],
  ['api.example.test:8443', false],
  ['ample.test', false],
  [',', false],
] as const)('NO_PROXY=%s goes direct: %s', async ([NO_PROXY, isDirect]) => {
  const { policy, dialed } = await behindProxy(OK, (proxy) => ({ HTTPS_PROXY: `http://${proxy}`, NO_PROXY }));
  (await policy.connect('api.example.test', 443)).destroy();
  expect(dialed).toHaveLength(Number(isDirect));
});

test("a proxy's refusal names it and its answer, and not its password", async () => {
  const { policy } = await behindProxy('HTTP/1.1 407 No\r\n\r\n', (proxy) => ({ http_proxy: proxy }));
  await expect(policy.connect('api.example.test', 80)).rejects.toThrow(
    /^The proxy 127.0.0.1:\d+ did not connect to api.example.test:80: it answered 407\.$/,
  );
});
