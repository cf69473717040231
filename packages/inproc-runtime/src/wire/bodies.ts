const MAX_CHUNK_BYTES = 1_000_000;
const MAX_OPEN_BODIES = 1024;

interface Body {
  reader: ReadableStreamDefaultReader<Uint8Array>;
  unsent?: Uint8Array | undefined;
}

/** HTTP bodies that the other side pulls chunk by chunk, so that a slow reader slows the source. */
export class Bodies {
  readonly #open = new Map<number, Body>();

  /** Plugins often check a status and leave the body unread, so past the limit the longest unread one is closed. */
  add(id: number, stream: ReadableStream<Uint8Array>): void {
    this.drop(id);
    const [stalest] = this.#open.keys();
    if (stalest !== undefined && this.#open.size >= MAX_OPEN_BODIES) this.drop(stalest);
    this.#open.set(id, { reader: stream.getReader() });
  }

  /** The next chunk in base64, or `null` at the end. */
  async pull(id: number): Promise<string | null> {
    const body = this.#open.get(id);
    if (!body) throw closedError();
    this.#open.delete(id);
    this.#open.set(id, body);
    try {
      const chunk = body.unsent ?? (await body.reader.read()).value;
      // A cancelled stream reads as if it had ended, and half a body must not pass for a whole one.
      if (this.#open.get(id) !== body) throw closedError();
      if (chunk === undefined) {
        this.#open.delete(id);
        return null;
      }
      body.unsent = chunk.length > MAX_CHUNK_BYTES ? chunk.subarray(MAX_CHUNK_BYTES) : undefined;
      return toBase64(chunk.subarray(0, MAX_CHUNK_BYTES));
    } catch (error) {
      this.drop(id);
      throw error;
    }
  }

  drop(id: number): void {
    // It rejects only for a stream that has failed, which is closed already.
    this.#open
      .get(id)
      ?.reader.cancel()
      .catch(() => {});
    this.#open.delete(id);
  }

  dropAll(): void {
    for (const id of this.#open.keys()) this.drop(id);
  }
}

export function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('base64');
}

function closedError(): Error {
  return new DOMException('The body was closed before it was read to its end.', 'AbortError');
}
