import type { Socket as UdpSocket } from 'node:dgram';
import type { Server, Socket } from 'node:net';
import { NAMESPACE_HELPER_SCRIPT } from '../bundled.js';
import { type HelperProcess, startHelper } from './helper-process.js';
import type { Namespace } from './namespace.js';

export type NamespaceRequest =
  { kind: 'dns' } | { kind: 'listen'; port: number } | { kind: 'forward'; port: number; address: string };

/** Opens sockets in a jail's network namespace, through `namespace-helper-main.ts`. Send one request at a time. */
export class NamespaceHelper {
  readonly #process: HelperProcess;

  constructor(namespace: Namespace) {
    this.#process = startHelper(namespace.enter(process.execPath, NAMESPACE_HELPER_SCRIPT), { ipc: true });
    this.#process.unref();
  }

  get isRunning(): boolean {
    return this.#process.child.connected;
  }

  bindDns(): Promise<UdpSocket> {
    return this.#ask({ kind: 'dns' });
  }

  /** Listens on every address of the jail's network. Undefined when the port is taken. */
  listen(port: number): Promise<Server | undefined> {
    return this.#ask({ kind: 'listen', port });
  }

  /** Hands over a paused connection, to be relayed to a listener in the jail. */
  forward(client: Socket, address: string, port: number): void {
    const request: NamespaceRequest = { kind: 'forward', address, port };
    this.#process.child.send(request, client, (error) => error && client.destroy());
  }

  stop(): Promise<void> {
    return this.#process.stop();
  }

  #ask<Handle>(request: NamespaceRequest): Promise<Handle> {
    const { child } = this.#process;
    child.send(request, () => {});
    return this.#process.expect(
      new Promise((resolve) => child.once('message', (_, handle) => resolve(handle as Handle))),
    );
  }
}
