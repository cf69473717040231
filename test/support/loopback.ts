import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { onTestFinished } from 'vitest';

export { freePort } from '../../scripts/free-port.mjs';

/** An HTTP server on 127.0.0.1 that is closed when the current test ends. */
export async function serve(handler: RequestListener) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}` };
}

/**
 * Network options under which every name resolves to `addresses[name]`, or else to a public-looking address, and
 * every connection goes to `port` on loopback. `dialed` lists the addresses that would have been dialed.
 */
export function routeToLoopback(port: number, addresses: Record<string, string[]> = {}) {
  const dialed: string[] = [];
  return {
    dialed,
    resolve: async (host: string) => addresses[host] ?? ['8.8.8.8'],
    dial: (target: { address: string; port: number }) => {
      dialed.push(`${target.address}:${target.port}`);
      return connect(port, '127.0.0.1');
    },
  };
}
