import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, connect, createServer, type Server } from 'node:net';
import { text } from 'node:stream/consumers';
import type { Refusal } from '@plugyard/core';
import type { PortReport } from '@plugyard/process-sandbox';
import { type AddressRules, createAddressPolicy } from '@plugyard/sandboxed-fetch';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { freePort, routeToLoopback, serve } from '../../../test/support/loopback.ts';
import { lacks } from '../../../test/support/programs.ts';
import { linesOf, node, run, sandboxWith, shell } from './support.ts';

/** A jail whose allowed connections all go to `port` on loopback, or to a server that echoes the Host header. */
async function online(rules: AddressRules, port?: number) {
  const target = port ?? (await serve((request, response) => response.end(request.headers.host))).port;
  const { dial, dialed, ...route } = routeToLoopback(target, { 'nas.test': ['127.0.0.9'], localhost: ['127.0.0.1'] });
  const resolve = vi.fn(route.resolve);
  const refusals: Refusal[] = [];
  const network = createAddressPolicy(rules, { resolve, dial, onRefusal: (refusal) => refusals.push(refusal) });
  return { sandbox: sandboxWith({ jail: { network } }), dialed, refusals, resolve };
}

async function listening(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

const fetching = (...urls: string[]) =>
  node(`for (const url of ${JSON.stringify(urls)})
    console.log(await fetch(url).then((response) => response.text(), () => 'failed'))`);

describe.skipIf(lacks('bwrap'))('connections out of a jail', () => {
  test("reach declared hosts and wildcards with Node's own fetch", async () => {
    const { sandbox, refusals } = await online({ hosts: ['api.test', '*.cdn.test'] });
    const { stdout } = await run(sandbox, fetching('http://api.test', 'http://a.b.CDN.test'));
    expect([stdout, refusals]).toEqual(['api.test\na.b.cdn.test', []]);
  });

  test.skipIf(lacks('curl') || lacks('python3'))('work for curl and for Python, side by side', async () => {
    const { sandbox } = await online({ hosts: ['api.test'] });
    const env = { PATH: process.env.PATH! };
    const urllib = 'import urllib.request as r; print(r.urlopen("http://api.test").read().decode())';
    const python = { command: 'python3', args: ['-c', urllib], cwd: '/', env };
    const exits = await Promise.all([run(sandbox, shell('curl -sS http://api.test', { env })), run(sandbox, python)]);
    expect(exits).toMatchObject([{ stdout: 'api.test' }, { stdout: 'api.test' }]);
  });

  test('carry any bytes on port 443 untouched, whoever speaks or finishes first', async () => {
    const echo = createServer({ allowHalfOpen: true }, (socket) => socket.write('hello ') && socket.pipe(socket));
    const { sandbox, dialed } = await online({ hosts: ['api.test'] }, await listening(echo));
    const spec = node(`import { randomBytes } from 'node:crypto'; import net from 'node:net';
      const sent = randomBytes(5e6);
      const back = Buffer.concat(await net.connect(443, 'api.test').end(sent).toArray());
      console.log(back.equals(Buffer.concat([Buffer.from('hello '), sent])));`);
    expect((await run(sandbox, spec)).stdout).toBe('true');
    expect(dialed).toEqual([expect.stringMatching(/:443$/)]);
  });

  test('carry a WebSocket', async () => {
    const server = createHttpServer().on('upgrade', (request, socket) => {
      const key = `${request.headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
      const head = `Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${hash('sha1', key, 'base64')}`;
      socket.end(`HTTP/1.1 101 OK\r\n${head}\r\n\r\n\x81\x02hi`, 'latin1');
    });
    const { sandbox } = await online({ hosts: ['live.test'] }, await listening(server));
    const spec = node(`new WebSocket('ws://live.test').onmessage = ({ data }) => console.log(data)`);
    expect((await run(sandbox, { ...spec, args: ['--experimental-websocket', ...spec.args] })).stdout).toBe('hi');
  });

  test('are refused and reported for an undeclared name, which is never looked up', async () => {
    const { sandbox, refusals, resolve } = await online({ hosts: ['api.test'] });
    expect((await run(sandbox, fetching('http://other.test'))).stdout).toBe('failed');
    expect(refusals[0]).toEqual({ host: 'other.test', reason: 'undeclared' });
    expect(resolve).not.toHaveBeenCalled();
  });

  test('are refused and reported for loopback, and for a name that leads there', async () => {
    const { sandbox, refusals, dialed } = await online({ anyPublic: true });
    const daemon = await serve((_, response) => response.end('daemon'));
    const { stdout } = await run(sandbox, fetching(daemon.url, 'http://127.0.0.1', 'http://nas.test'));
    expect([stdout, dialed]).toEqual(['failed\nfailed\nfailed', []]);
    expect(refusals).toContainEqual({ host: '127.0.0.1', port: 80, reason: 'private' });
    expect(refusals).toContainEqual({ host: 'nas.test', reason: 'private', address: '127.0.0.9' });
  });

  test.for([
    ['nas.test:5005', 'nas.test:5005', '127.0.0.9:5005'],
    ['nas.test', 'nas.test', '127.0.0.9:80'],
    ['127.0.0.7:8188', '127.0.0.7:8188', '127.0.0.7:8188'],
    ['127.0.0.1:8188', 'localhost:8188', '127.0.0.1:8188'],
    ['localhost:8188', '127.0.0.1:8188', '127.0.0.1:8188'],
  ] as const)('follow a grant of %s to %s', async ([grant, host, address]) => {
    const { sandbox, dialed } = await online({ granted: [grant] });
    expect((await run(sandbox, fetching(`http://${host}`))).stdout).toBe(host);
    expect(dialed).toEqual([address]);
  });

  test("do not let one host use another's granted port", async () => {
    const { sandbox, refusals } = await online({ granted: ['nas.test:5005', '127.0.0.1:8188'] });
    expect((await run(sandbox, fetching('http://nas.test:8188'))).stdout).toBe('failed');
    expect(refusals).toContainEqual(expect.objectContaining({ host: 'nas.test', port: 8188 }));
  });

  test('reach a host that is granted whole on a port that a setting names, and can be explained on another', async () => {
    const { sandbox } = await online({ granted: ['nas.test'] });
    const script = `console.log(await fetch('http://nas.test:' + 5005).then((r) => r.text(), (e) => e.cause.address))`;
    expect(sandbox.hostBehind((await run(sandbox, node(script))).stdout)).toBe('nas.test');
    const configured = node(script, { env: { SETTINGS: '{"url":"http://nas.test:5005/dav"}' } });
    expect((await run(sandbox, configured)).stdout).toBe('nas.test:5005');
  });

  test('are routed to the host for every literal address', async () => {
    const { sandbox } = await online({ anyPublic: true });
    expect((await run(sandbox, shell('cat /proc/net/fib_trie'))).stdout).toMatch(/0\.0\.0\.0\s+\/0 host LOCAL/);
  });

  test('still work after malformed DNS queries', async () => {
    const { sandbox } = await online({ hosts: ['api.test'] });
    const queries = fc.sample(fc.uint8Array({ maxLength: 40, size: 'max' }), 100).map((bytes) => [...bytes]);
    const spec = node(`import dgram from 'node:dgram';
      const socket = dgram.createSocket('udp4').unref();
      for (const query of ${JSON.stringify(queries)}) socket.send(Buffer.from(query), 53, '127.0.0.1');
      console.log(await (await fetch('http://api.test')).text());`);
    expect((await run(sandbox, spec)).stdout).toBe('api.test');
  });

  test("fail without a network, and succeed on the host's own", async () => {
    const { url } = await serve((_, response) => response.end('reached'));
    expect((await run(sandboxWith({ jail: {} }), fetching(url))).stdout).toBe('failed');
    expect((await run(sandboxWith({ jail: { network: 'host' } }), fetching(url))).stdout).toBe('reached');
  });
});

describe.skipIf(lacks('bwrap'))('a port that a jailed process listens on', () => {
  async function listenInside(port: number, address: string) {
    const reports: PortReport[] = [];
    const sandbox = sandboxWith({ jail: { onPort: (report) => reports.push(report) } });
    const running = await sandbox.spawn(
      node(`import net from 'node:net';
        net.createServer((socket) => socket.end('inside')).listen(${port}, '${address}', () => console.log('ready'));`),
    );
    await linesOf(running.stdout)();
    return { reports, sandbox, running };
  }

  const visit = (port: number) => text(connect(port, '127.0.0.1'));

  test.for(['127.0.0.1', '0.0.0.0', '::', '::1'])('at %s answers on loopback until it closes', async (address) => {
    const port = await freePort();
    const { reports, running } = await listenInside(port, address);
    await expect.poll(() => reports).toEqual([{ port, published: true }]);
    expect(await Promise.all([visit(port), visit(port)])).toEqual(['inside', 'inside']);
    await running.stop(0);
    await expect.poll(() => reports.at(-1)).toEqual({ port, published: false });
    await expect(visit(port)).rejects.toThrow('ECONNREFUSED');
  });

  test('is reported when another program has it, published once that lets go, and freed by close', async () => {
    const other = createServer((socket) => socket.end('other'));
    const port = await listening(other);
    const { reports, sandbox } = await listenInside(port, '127.0.0.1');
    await expect
      .poll(() => reports)
      .toEqual([{ port, published: false, problem: `Another program uses port ${port}.` }]);
    expect(await visit(port)).toBe('other');
    other.close();
    await expect.poll(() => reports.at(-1)).toEqual({ port, published: true });
    await sandbox.close();
    await expect(visit(port)).rejects.toThrow('ECONNREFUSED');
  });
});
