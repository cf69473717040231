const CAPACITY = 256 * 254;

/**
 * Gives each name an address of its own in 127.128.0.0/16. The address that a connection arrives at then tells which
 * host it is meant for, whatever the protocol, and without a look at its bytes.
 */
export class VirtualAddresses {
  readonly #addresses = new Map<string, string>();
  readonly #names = new Map<string, string>();
  #issued = 0;

  addressFor(name: string): string {
    return this.#addresses.get(name) ?? this.#issue(name);
  }

  nameAt(address: string): string | undefined {
    return this.#names.get(address);
  }

  /** When all addresses are in use, the oldest is given out again. */
  #issue(name: string): string {
    const slot = this.#issued++ % CAPACITY;
    const address = `127.128.${Math.floor(slot / 254)}.${(slot % 254) + 1}`;
    this.#addresses.delete(this.#names.get(address) ?? '');
    this.#addresses.set(name, address);
    this.#names.set(address, name);
    return address;
  }
}
