import type { Server, Socket } from 'node:net';
import { hostname } from 'node:os';
import { type ProcessSpec, type Scope, withDeadline } from '@plugyard/core';
import { type AddressPolicy, LOOPBACK_NAMES } from '@plugyard/sandboxed-fetch';
import { notInstalled } from '../jail/tools.js';
import { type Namespace, routeAllAddresses } from './namespace.js';
import { NamespaceHelper } from './namespace-helper.js';
import { relay } from './relay.js';
import { VirtualAddresses } from './virtual-addresses.js';

const WEB_PORTS = [80, 443];
const MAX_PORTS = 64;
const MAX_CONNECTIONS = 512;
const FIRST_BYTES_WAIT_MS = 2000;
const HOST_AND_PORT = /(?<![\w.-])([a-z\d][\w.-]{0,252}|\[[a-f\d:]{2,39}\]):(\d{1,5})\b/gi;

/** The only way out of a jail's network: listeners inside it, held by the host, that relay what the policy allows. */
export class Egress {
  readonly addresses = new VirtualAddresses();
  /** The ports on which connections are intercepted. On any other, the kernel refuses it. */
  readonly ports = new Set<number>();
  readonly #namespace: Namespace;
  readonly #policy: AddressPolicy;
  readonly #ip: string | undefined;
  readonly #scope: Scope;
  readonly #connections = new Set<Socket>();
  #ready: Promise<void> | undefined;

  constructor(namespace: Namespace, policy: AddressPolicy, ip: string | undefined, scope: Scope) {
    this.#namespace = namespace;
    this.#policy = policy;
    this.#ip = ip;
    this.#scope = scope;
    scope.defer(() => {
      for (const connection of this.#connections) connection.destroy(new Error('The jail has closed.'));
    });
  }

  /** Costs a start of Node the first time, and after that only when `spec` names a new port. */
  prepareFor(spec: ProcessSpec): Promise<void> {
    const wanted = new Set([...WEB_PORTS, ...this.#policy.grantedPorts, ...this.#portsNamedIn(spec)]);
    const missing = [...wanted].filter((port) => !this.ports.has(port));
    for (const port of missing) this.ports.add(port);
    if (!this.#ready) this.#ready = this.#open(missing, { isFirst: true });
    else if (missing.length > 0) this.#ready = this.#ready.then(() => this.#open(missing, { isFirst: false }));
    return this.#ready;
  }

  /** A host that is allowed on every port is nearly always configured with its port, as in `http://nas.local:5005`. */
  #portsNamedIn({ env, args }: ProcessSpec): number[] {
    const ports = new Set<number>();
    for (const [, host = '', digits] of [...Object.values(env), ...args].join(' ').matchAll(HOST_AND_PORT)) {
      const port = Number(digits);
      const looksLikeHost = /[a-z].*\.|^\d+(\.\d+){3}$|^\[|^localhost$/i.test(host);
      if (looksLikeHost && port > 0 && port <= 65_535 && this.#policy.allows(host, port)) ports.add(port);
    }
    return [...ports].slice(0, Math.max(MAX_PORTS - this.ports.size, 0));
  }

  async #open(ports: readonly number[], { isFirst }: { isFirst: boolean }): Promise<void> {
    const helper = new NamespaceHelper(this.#namespace);
    try {
      if (isFirst) await this.#openNamesAndAddresses(helper);
      for (const port of ports) {
        const server = await helper.listen(port);
        if (server) this.#accept(server, port);
        else this.ports.delete(port);
      }
    } finally {
      await helper.stop();
    }
  }

  async #openNamesAndAddresses(helper: NamespaceHelper): Promise<void> {
    const needsRoutes = this.#policy.grantedAddresses.some(({ host }) => !/^127\.|^::1$/.test(host));
    if (needsRoutes && !this.#ip) throw notInstalled('ip, which a grant of a numeric address needs,', 'iproute2');
    const [{ serveDns }] = await Promise.all([
      import('./dns.js'),
      this.#ip && routeAllAddresses(this.#namespace, this.#ip),
    ]);
    const socket = await helper.bindDns();
    this.#scope.defer(() => socket.close());
    serveDns(socket.unref(), this.#policy, this.addresses);
  }

  #accept(server: Server, port: number): void {
    this.#scope.defer(() => server.close());
    server.unref().on('error', () => {});
    server.on('connection', (inside) => {
      if (this.#connections.size >= MAX_CONNECTIONS) inside.destroy();
      else void this.#connect(inside, port);
    });
  }

  async #connect(inside: Socket, port: number): Promise<void> {
    const gone = new AbortController();
    inside.allowHalfOpen = true;
    this.#connections.add(inside);
    inside.on('error', () => {});
    inside.once('close', () => {
      this.#connections.delete(inside);
      gone.abort();
    });
    try {
      const host = this.#destinationOf(inside, port);
      const outside = await this.#policy.connect(host, port, gone.signal);
      if (await this.#policy.interceptorFor?.(host, port)?.take(inside, outside, gone.signal)) return;
      if (inside.destroyed) outside.destroy();
      else relay(inside, outside);
    } catch {
      // The policy has reported a refusal. The plugin cannot tell a refusal from a network failure.
      await resetAfterFirstBytes(inside);
    }
  }

  #destinationOf({ localAddress = '' }: Socket, port: number): string {
    const address = localAddress.replace(/^::ffff:(?=\d+\.)/, '');
    if (!LOOPBACK_NAMES.includes(address)) return this.addresses.nameAt(address) ?? address;
    // `localhost` and the machine's name are resolved in the jail, so there is no telling which one the plugin used.
    const spellings = [address, ...LOOPBACK_NAMES, hostname()];
    return spellings.find((host) => this.#policy.isGranted(host, port)) ?? address;
  }
}

/** Node 20's `fetch` never settles if its connection is reset before it has sent the request, hence the wait. */
async function resetAfterFirstBytes(inside: Socket): Promise<void> {
  const spoke = new Promise<unknown>((resolve) => inside.once('data', resolve).once('close', resolve));
  if (!inside.destroyed) await withDeadline(spoke, FIRST_BYTES_WAIT_MS, () => {});
  if (!inside.destroyed) inside.resetAndDestroy();
}
