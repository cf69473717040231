import { type ProcessSpec, Scope } from '@plugyard/core';
import type { AddressPolicy } from '@plugyard/sandboxed-fetch';
import type { JailOptions } from '../jail/options.js';
import type { JailTools } from '../jail/tools.js';
import { Egress } from './egress.js';
import { holdNamespace, type Namespace } from './namespace.js';
import { PortPublisher } from './port-publisher.js';
import { countRefusedConnections } from './refused-connections.js';

export interface JailNetworkOptions {
  tools: JailTools;
  policy: AddressPolicy | undefined;
  onPort: JailOptions['onPort'];
}

/** The network that all processes of one plugin share. After a failure it is closed, and the jail makes another. */
export class JailNetwork {
  /** Resolves before `prepareFor` does. Until then, the kernel refuses every connection. */
  readonly namespace: Promise<Namespace>;
  /** Absent until the namespace exists, and without a policy. */
  egress: Egress | undefined;
  readonly #scope = new Scope();
  #publisher: PortPublisher | undefined;
  #tablesDir: string | undefined;
  #refusedConnections = 0;
  #isOpen = true;

  constructor(options: JailNetworkOptions) {
    this.namespace = this.#open(options);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  async prepareFor(spec: ProcessSpec): Promise<Namespace> {
    try {
      const namespace = await this.namespace;
      await this.egress?.prepareFor(spec);
      return namespace;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  publishPorts(): void {
    if (this.#isOpen) this.#publisher?.poll();
  }

  /** Whether the kernel has refused a connection since this was last asked. */
  takeRefusedConnection(): boolean {
    if (!this.#isOpen || !this.#tablesDir) return false;
    const before = this.#refusedConnections;
    this.#refusedConnections = countRefusedConnections(this.#tablesDir);
    return this.#refusedConnections > before;
  }

  close(): Promise<void> {
    this.#isOpen = false;
    return this.#scope.close();
  }

  async #open({ tools, policy, onPort }: JailNetworkOptions): Promise<Namespace> {
    const namespace = await holdNamespace(tools, this.#scope);
    this.#tablesDir = namespace.tablesDir;
    this.egress = policy && new Egress(namespace, policy, tools.ip, this.#scope);
    this.#publisher = new PortPublisher(namespace, this.egress?.ports ?? new Set(), onPort);
    this.#scope.defer(() => this.#publisher?.close());
    void namespace.lost.then(() => this.close());
    return namespace;
  }
}
