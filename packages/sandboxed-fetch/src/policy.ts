import { lookup } from 'node:dns/promises';
import { connect, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf, PlugyardError, type Refusal, truncate, untilAborted, withDeadline } from '@plugyard/core';
import { classifyAddress, isAddress } from './addresses.js';
import { dialFirst } from './dial.js';
import {
  canonicalHost,
  canonicalPattern,
  formatHost,
  type HostGrant,
  isPrivateHost,
  matchesPattern,
  parseHostGrant,
} from './hosts.js';
import { type ProxyVariables, proxyFor, tunnel } from './proxy.js';

export interface AddressRules {
  /** Hosts that may be reached on any port, as long as they are public. `*.example.com` covers subdomains. */
  hosts?: readonly string[];
  anyPublic?: boolean;
  /** The owner's grants, as `parseHostGrant` reads them. Only these reach private and loopback addresses. */
  granted?: readonly string[];
  /** Lets an allowed name resolve into 198.18.0.0/15, as every name does under a fake-IP VPN. */
  allowFakeIp?: boolean;
}

/** Replacements for DNS and for connecting. The defaults are the system's. */
export interface NetworkOptions {
  resolve?: (host: string) => Promise<string[]>;
  /** Returns a socket that is still connecting. */
  dial?: (target: { address: string; port: number }) => Socket;
  /** Variables in which `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY` are looked for. Default: no proxy. */
  proxyEnv?: ProxyVariables;
}

/** Widens the rules while the policy is in use. Like `hosts`, it never opens a private address. */
export interface HostGate {
  /** More `hosts`, read at each check. `*` stands for `anyPublic`. */
  allowed(): readonly string[];
  /** Decides on any other host. The connection waits for it. */
  ask(host: string): Promise<boolean>;
}

export interface PolicyOptions extends NetworkOptions {
  gate?: HostGate;
  onRefusal?: (refusal: Refusal) => void;
}

/** Reads and rewrites the HTTP on one connection that the policy has allowed. `outside` is that connection, still unused. */
export interface Interceptor {
  /** Takes over a client in another process. False leaves both sockets to the caller, with nothing read. */
  take(inside: Socket, outside: Socket, signal: AbortSignal): Promise<boolean>;
  /** Gives a stream for a client in this process, which sends plain HTTP on it. Undefined leaves `outside` to the caller. */
  front(outside: Socket, isTls: boolean, signal: AbortSignal | undefined): Promise<Duplex | undefined>;
}

/** A `host` is a name or an address, in any spelling. Without a `port`, a grant for any one port is enough. */
export interface AddressPolicy {
  /** Whether the host passes as far as can be told without a lookup. It reports no refusal. */
  allows(host: string, port?: number): boolean;
  /** Whether `check` would put the host to the gate, and so may take minutes. */
  asksAbout(host: string): boolean;
  /** Whether one of the owner's grants names it. */
  isGranted(host: string, port?: number): boolean;
  /**
   * The addresses at which the host may be reached, or none if only a proxy can look it up.
   * A name that is not allowed is never looked up, since the query
   * itself would carry data out. Rejects with `NETWORK_REFUSED` or `NETWORK_FAILED`.
   */
  check(host: string, port?: number): Promise<string[]>;
  /** Checks the host, and connects to one of the addresses that were checked. `signal` cancels only the connecting. */
  connect(host: string, port: number, signal?: AbortSignal): Promise<Socket>;
  /** Whoever has called `connect` hands the socket to this, if there is one. */
  interceptorFor?(host: string, port: number): Interceptor | undefined;
  /** The ports that grants name, each once. */
  readonly grantedPorts: readonly number[];
  /** The grants whose `host` is an address. A client dials these without asking DNS first. */
  readonly grantedAddresses: readonly HostGrant[];
}

const LOOKUP_TIMEOUT_MS = 15_000;
/** Behind a proxy, queries for outside names often go unanswered. */
const PROXIED_LOOKUP_TIMEOUT_MS = 2000;
const CONNECT_TIMEOUT_MS = 15_000;

/** Throws `INPUT_INVALID` for a malformed grant. A malformed entry of `hosts` allows nothing. */
export function createAddressPolicy(rules: AddressRules, options: PolicyOptions = {}): AddressPolicy {
  const { resolve = resolveBySystem, dial = ({ address, port }) => connect({ host: address, port }) } = options;
  const { proxyEnv = {} } = options;
  const patterns = (rules.hosts ?? []).flatMap((pattern) => canonicalPattern(pattern) ?? []);
  const grants = (rules.granted ?? []).map(parseHostGrant);

  function isGranted(host: string, port: number | undefined): boolean {
    const coversPort = (grant: HostGrant): boolean => port === undefined || (grant.port ?? port) === port;
    return grants.some((grant) => coversPort(grant) && matchesPattern(host, grant.host));
  }

  function refusalReason(host: string | undefined, port: number | undefined): Refusal['reason'] | undefined {
    if (host === undefined) return 'undeclared';
    if (isGranted(host, port)) return undefined;
    if (isPrivateHost(host)) return 'private';
    const allowed = [...patterns, ...(options.gate?.allowed() ?? [])];
    const isAllowed = rules.anyPublic || allowed.some((pattern) => pattern === '*' || matchesPattern(host, pattern));
    return isAllowed ? undefined : 'undeclared';
  }

  function refuse(refusal: Refusal, port: number | undefined): never {
    const full = port === undefined ? refusal : { ...refusal, port };
    options.onRefusal?.(full);
    throw new PlugyardError('NETWORK_REFUSED', describeRefusal(full));
  }

  async function check(asked: string, port?: number): Promise<string[]> {
    const canonical = canonicalHost(asked);
    const host = canonical ?? truncate(asked.replace(/[^!-~]/g, '?'), 253);
    const reason = refusalReason(canonical, port);
    const isLetThrough = canonical && reason === 'undeclared' && (await options.gate?.ask(canonical));
    if (reason && !isLetThrough) refuse({ host, reason }, port);
    if (isAddress(host)) return [host];

    const addresses = proxyFor(proxyEnv, host, port)
      ? await withDeadline(
          resolve(host).catch(() => []),
          PROXIED_LOOKUP_TIMEOUT_MS,
          () => [],
        )
      : await lookUp(host, resolve);
    if (isGranted(host, port)) return addresses;
    for (const address of addresses) {
      const kind = classifyAddress(address);
      if (kind === 'public' || (kind === 'fake-ip' && rules.allowFakeIp)) continue;
      if (!isGranted(canonicalHost(address) ?? address, port)) refuse({ host, reason: kind, address }, port);
    }
    return addresses;
  }

  return {
    allows: (host, port) => refusalReason(canonicalHost(host), port) === undefined,
    isGranted: (host, port) => isGranted(canonicalHost(host) ?? '', port),
    asksAbout: (host) => options.gate !== undefined && refusalReason(canonicalHost(host), undefined) === 'undeclared',
    check,
    async connect(host, port, signal) {
      const addresses = await untilAborted(check(host, port), signal);
      const name = canonicalHost(host) ?? host;
      const isLocal = addresses.some((address) => classifyAddress(address) === 'private');
      const proxy = isLocal ? undefined : proxyFor(proxyEnv, name, port);
      const deadline = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
      try {
        const stop = signal ? AbortSignal.any([signal, deadline]) : deadline;
        if (proxy) return await tunnel(proxy, { host: name, port }, stop);
        return await dialFirst(addresses, (address) => dial({ address, port }), stop);
      } catch (cause) {
        signal?.throwIfAborted();
        const why = deadline.aborted ? `no answer in ${CONNECT_TIMEOUT_MS / 1000} s` : messageOf(cause);
        if (proxy) throw proxyFailure(proxy, formatHost({ host, port }), why);
        throw new PlugyardError('NETWORK_FAILED', `Could not connect to ${formatHost({ host, port })}: ${why}.`, {
          hint: 'Check that the server is running and that this machine can reach it.',
          cause,
        });
      }
    },
    grantedPorts: [...new Set(grants.flatMap(({ port }) => port ?? []))],
    grantedAddresses: grants.filter(({ host }) => isAddress(host)),
  };
}

/** What was refused and why. The hint depends on who asked, so the caller adds it. */
export function describeRefusal({ host, port, reason, address }: Refusal): string {
  const refused = `The connection to ${formatHost({ host, port })} was refused`;
  if (reason === 'undeclared') return `${refused}: no permission names that host.`;
  if (address === undefined) return `${refused}: it is a private or local address.`;
  const cause = reason === 'private' ? 'a private or local address' : 'most likely a placeholder from a fake-IP VPN';
  return `${refused}: it resolves to ${address}, ${cause}.`;
}

function proxyFailure(proxy: URL, target: string, why: string): PlugyardError {
  return new PlugyardError('NETWORK_FAILED', `The proxy ${proxy.host} did not connect to ${target}: ${why}.`, {
    hint: 'Check its address and login in HTTPS_PROXY, and that it allows CONNECT to that port, or list the host in NO_PROXY.',
  });
}

async function lookUp(host: string, resolve: (host: string) => Promise<string[]>): Promise<string[]> {
  const fail = (why: string, cause?: unknown): never => {
    throw new PlugyardError('NETWORK_FAILED', `Could not look up ${host}: ${why}.`, {
      hint: 'Check the spelling and the connection to the network.',
      cause,
    });
  };
  const answer = resolve(host).catch((cause: unknown) => fail(messageOf(cause), cause));
  const addresses = await withDeadline(answer, LOOKUP_TIMEOUT_MS, () =>
    fail(`no answer in ${LOOKUP_TIMEOUT_MS / 1000} s`),
  );
  return addresses.length > 0 ? addresses : fail('it has no address');
}

async function resolveBySystem(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}
