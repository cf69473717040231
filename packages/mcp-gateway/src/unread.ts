import type { Writable } from 'node:stream';

/** Past the first, a client's new requests are refused. Past the second, it loses connections. */
const UNREAD_BYTES = { refuse: 64e6, hangUp: 256e6 };

/** What one client has been sent and has not read, on all of its connections. The host's memory holds that. */
export class Unread {
  /** Oldest first. */
  readonly #outputs = new Set<Writable>();

  get isBehind(): boolean {
    return this.#bytes() > UNREAD_BYTES.refuse;
  }

  track(output: Writable): void {
    if (this.#outputs.has(output)) return;
    this.#outputs.add(output);
    output.on('close', () => this.#outputs.delete(output));
  }

  /** Call it after writing. Leaving out the many small answers keeps the cost of each request constant. */
  trackIfBackedUp(output: Writable): void {
    if (output.writableLength > output.writableHighWaterMark) this.track(output);
  }

  /** Call it before writing. Answers that were already on their way can pile up, and so can notifications. */
  makeRoom(): void {
    let bytes = this.#bytes();
    for (const output of this.#outputs) {
      if (bytes <= UNREAD_BYTES.hangUp) return;
      if (output.writableLength === 0) continue;
      bytes -= output.writableLength;
      this.#outputs.delete(output);
      output.destroy();
    }
  }

  #bytes(): number {
    let bytes = 0;
    for (const output of this.#outputs) bytes += output.writableLength;
    return bytes;
  }
}
