import { hashOf, newSecret } from './tokens.js';

/** Random keys for links, held in memory. Each stands for a value until it expires or `revoked` fires. */
export class ExpiringKeys<Value extends { revoked?: AbortSignal }> {
  readonly #lifetimeMs: number;
  /** By hash, oldest first. */
  readonly #entries = new Map<string, { value: Value; expiresAt: number }>();

  constructor(lifetimeMs: number) {
    this.#lifetimeMs = lifetimeMs;
  }

  issue(value: Value): string {
    for (const [hash, { expiresAt }] of this.#entries) {
      if (expiresAt > Date.now()) break;
      this.#entries.delete(hash);
    }
    const key = newSecret();
    this.#entries.set(hashOf(key), { value, expiresAt: Date.now() + this.#lifetimeMs });
    return key;
  }

  find(key: string, { once = false } = {}): Value | undefined {
    const entry = this.#entries.get(hashOf(key));
    if (once) this.#entries.delete(hashOf(key));
    return entry && entry.expiresAt > Date.now() && !entry.value.revoked?.aborted ? entry.value : undefined;
  }
}
