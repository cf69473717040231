import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { hasSystemCode, messageOf } from '@plugyard/core';
import type { JailOptions, PortReport } from '../jail/options.js';
import { countSockets, findListeners } from './listeners.js';
import type { Namespace } from './namespace.js';
import { NamespaceHelper } from './namespace-helper.js';

const LOWEST_PORT = 1024;
const MAX_PUBLISHED_PORTS = 32;

/** Makes the ports that a plugin listens on answer on the host's 127.0.0.1. */
export class PortPublisher {
  readonly #namespace: Namespace;
  readonly #egressPorts: ReadonlySet<number>;
  readonly #onPort: JailOptions['onPort'];
  /** A port that could not be published has no server, and is tried again at each poll. */
  readonly #ports = new Map<number, Server | undefined>();
  #helper: NamespaceHelper | undefined;
  #polling: Promise<void> | undefined;

  constructor(namespace: Namespace, egressPorts: ReadonlySet<number>, onPort: JailOptions['onPort']) {
    this.#namespace = namespace;
    this.#egressPorts = egressPorts;
    this.#onPort = onPort;
  }

  poll(): void {
    this.#polling ??= this.#reconcile().finally(() => {
      this.#polling = undefined;
    });
  }

  async close(): Promise<void> {
    await this.#polling;
    for (const port of this.#ports.keys()) this.#withdraw(port);
    await this.#helper?.stop();
  }

  async #reconcile(): Promise<void> {
    const { tablesDir } = this.#namespace;
    const isIdle = countSockets(tablesDir) <= this.#egressPorts.size;
    const listeners = isIdle ? new Map<number, string>() : await findListeners(tablesDir);
    for (const port of this.#ports.keys()) if (!listeners.has(port)) this.#withdraw(port);
    for (const [port, address] of listeners) {
      if (port < LOWEST_PORT || this.#egressPorts.has(port) || this.#ports.get(port)) continue;
      const isNew = !this.#ports.has(port);
      const report = await this.#publish(port, address);
      if (isNew || report.published) this.#onPort?.(report);
    }
  }

  async #publish(port: number, address: string): Promise<PortReport> {
    this.#ports.set(port, undefined);
    if ([...this.#ports.values()].filter(Boolean).length >= MAX_PUBLISHED_PORTS) {
      return { port, published: false, problem: `A plugin may publish ${MAX_PUBLISHED_PORTS} ports at most.` };
    }
    const server = createServer({ pauseOnConnect: true }, (client) => this.#forward(client, address, port));
    try {
      await once(server.listen(port, '127.0.0.1').unref(), 'listening');
    } catch (error) {
      const problem = hasSystemCode(error, 'EADDRINUSE') ? `Another program uses port ${port}.` : messageOf(error);
      return { port, published: false, problem };
    }
    server.on('error', () => {});
    this.#ports.set(port, server);
    return { port, published: true };
  }

  /** The helper costs as much memory as any Node process, so it starts with the first client. */
  #forward(client: Socket, address: string, port: number): void {
    if (!this.#helper?.isRunning) this.#helper = new NamespaceHelper(this.#namespace);
    client.on('error', () => {});
    this.#helper.forward(client, address, port);
  }

  #withdraw(port: number): void {
    this.#ports.get(port)?.close();
    this.#ports.delete(port);
    this.#onPort?.({ port, published: false });
  }
}
