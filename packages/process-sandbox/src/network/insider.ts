import type { Socket as UdpSocket } from 'node:dgram';
import type { Server, Socket } from 'node:net';
import { INSIDER_SCRIPT } from '../bundled.js';
import { type Helper, startHelper } from './helper.js';
import type { Namespace } from './namespace.js';

export type InsiderRequest =
  { kind: 'dns' } | { kind: 'listen'; port: number } | { kind: 'forward'; port: number; address: string };

/** The host's end of `insider-main.ts`. Ask one thing at a time. */
export class Insider {
  readonly #helper: Helper;

  constructor(namespace: Namespace) {
    this.#helper = startHelper(namespace.enter(process.execPath, INSIDER_SCRIPT), { ipc: true });
    this.#helper.unref();
  }

  get isRunning(): boolean {
    return this.#helper.child.connected;
  }

  bindDns(): Promise<UdpSocket> {
    return this.#ask({ kind: 'dns' });
  }

  /** Listens on every address of the jail's network. Undefined when the port is taken. */
  listen(port: number): Promise<Server | undefined> {
    return this.#ask({ kind: 'listen', port });
  }

  /** Hands over a paused connection, to be relayed to a listener in the jail. */
  forward(visitor: Socket, address: string, port: number): void {
    const request: InsiderRequest = { kind: 'forward', address, port };
    this.#helper.child.send(request, visitor, (error) => error && visitor.destroy());
  }

  stop(): Promise<void> {
    return this.#helper.stop();
  }

  #ask<Handle>(request: InsiderRequest): Promise<Handle> {
    const { child } = this.#helper;
    child.send(request, () => {});
    return this.#helper.expect(
      new Promise((resolve) => child.once('message', (_, handle) => resolve(handle as Handle))),
    );
  }
}
