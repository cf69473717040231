import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { isIP, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { canonicalHost, formatHost, isPrivateHost } from './hosts.js';

export type ProxyVariables = Readonly<Record<string, string | undefined>>;

/** The HTTP proxy that the usual variables name for a canonical host. A private or local host has none. */
export function proxyFor(env: ProxyVariables, host: string, port = 443): URL | undefined {
  const read = (name: string): string | undefined => env[name]?.trim() || env[name.toUpperCase()]?.trim();
  const address = read(port === 80 ? 'http_proxy' : 'https_proxy') || read('all_proxy');
  if (!address || isPrivateHost(host)) return undefined;
  if (
    read('no_proxy')
      ?.split(/[\s,]+/)
      .some((entry) => exempts(entry, host, port))
  )
    return undefined;
  const proxy = URL.parse(address.includes('://') ? address : `http://${address}`);
  return proxy && /^https?:$/.test(proxy.protocol) ? proxy : undefined;
}

/** As curl reads `NO_PROXY`: a name covers its subdomains, with or without a leading dot. */
function exempts(entry: string, host: string, port: number): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  const domain = canonicalHost(name.replace(/^\*?\./, ''));
  return domain !== undefined && Number(onlyPort) === port && (host === domain || host.endsWith(`.${domain}`));
}

/** Opens a connection through the proxy with CONNECT. No error holds the proxy's password. */
export async function tunnel(proxy: URL, target: { host: string; port: number }, signal: AbortSignal): Promise<Socket> {
  const { request } = proxy.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const authority = formatHost(target);
  const login = Buffer.from(`${unescape(proxy.username)}:${unescape(proxy.password)}`).toString('base64');
  const asking = request(proxy.origin, {
    method: 'CONNECT',
    path: authority,
    agent: false,
    servername: isIP(proxy.hostname.replace(/^\[|\]$/g, '')) ? '' : proxy.hostname,
    headers: { host: authority, ...(proxy.username && { 'proxy-authorization': `Basic ${login}` }) },
  });
  try {
    const answer = await once(asking.on('error', () => {}).end(), 'connect', { signal });
    const [{ statusCode }, socket, head] = answer as [IncomingMessage, Socket, Buffer];
    socket.on('error', () => {}).unshift(head);
    if (statusCode === 200) return socket;
    socket.destroy();
    throw new Error(`it answered ${statusCode}`);
  } catch (cause) {
    asking.destroy();
    throw cause;
  }
}
