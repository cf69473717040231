import { isIPv6 } from 'node:net';
import { PlugyardError } from '@plugyard/core';
import { classifyAddress, isAddress } from './addresses.js';

/** A host that the owner allowed, private or not. */
export interface HostGrant {
  /** A name, `*.name`, or an address without brackets. */
  host: string;
  /** Absent: every port. */
  port?: number;
}

/** Reads `HOST` or `HOST:PORT` as the owner typed it. Throws `INPUT_INVALID`. */
export function parseHostGrant(text: string): HostGrant {
  const typed = text.trim();
  const [, name = typed, digits] = isIPv6(typed) ? [] : (/^(.*):(\d+)$/.exec(typed) ?? []);
  const host = canonicalPattern(name);
  const port = digits === undefined ? undefined : Number(digits);
  if (host === undefined || (port !== undefined && (port < 1 || port > 65_535))) {
    // The text is not repeated: a pasted URL may hold a password.
    throw new PlugyardError('INPUT_INVALID', 'That is not a host, or a host with a port from 1 to 65535.', {
      hint: 'Write it without a scheme or a path, like nas.local, *.example.com, 192.168.1.20:5005 or [fd00::20]:5005.',
    });
  }
  return port === undefined ? { host } : { host, port };
}

/** `host:port`, with an IPv6 address in brackets. `parseHostGrant` reads it back. */
export function formatHost({ host, port }: { host: string; port?: number | undefined }): string {
  if (port === undefined) return host;
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

/**
 * One spelling for each host: lower-case ASCII with no final dot, and an address such as `0x7f.1` in its usual form.
 * Undefined for what is no host.
 */
export function canonicalHost(text: string): string | undefined {
  const bare = text.replace(/^\[(.*)\]$/, '$1');
  if (!isIPv6(bare) && /[\s/\\?#@:%]/.test(bare)) return undefined;
  const hostname = URL.parse(`http://${isIPv6(bare) ? `[${bare}]` : bare}`)?.hostname;
  if (hostname?.startsWith('[')) return hostname.slice(1, -1);
  const name = hostname?.replace(/\.$/, '');
  return name && /^[\w-]+(\.[\w-]+)*$/.test(name) ? name : undefined;
}

export function canonicalPattern(text: string): string | undefined {
  if (!text.startsWith('*.')) return canonicalHost(text);
  const domain = canonicalHost(text.slice(2));
  return domain === undefined || isAddress(domain) ? undefined : `*.${domain}`;
}

/** `*.example.com` covers subdomains at any depth, but not `example.com`. Both arguments are canonical. */
export function matchesPattern(host: string, pattern: string): boolean {
  return pattern.startsWith('*.') ? host.endsWith(pattern.slice(1)) : host === pattern;
}

/** A jail resolves these by itself, so there is no telling which of them a plugin has used. */
export const LOOPBACK_NAMES: readonly string[] = ['127.0.0.1', 'localhost', '::1'];

/** The names that a canonical host cannot be told apart from, its own included. */
export function namesOf(host: string): readonly string[] {
  return LOOPBACK_NAMES.includes(host) ? LOOPBACK_NAMES : [host];
}

/** Whether a canonical host is this machine. */
export function isLoopback(host: string): boolean {
  return /(^|\.)localhost$|^127(\.\d+){3}$|^::1$/.test(host);
}

/** Whether a canonical host is known to be private or local without a lookup. */
export function isPrivateHost(host: string): boolean {
  return isAddress(host) ? classifyAddress(host) !== 'public' : isLocalName(host);
}

/** Names that are reserved for this machine or its network, whatever DNS says. */
function isLocalName(host: string): boolean {
  return /(^|\.)localhost$|\.(local|internal|home\.arpa)$/.test(host);
}
