import { PlugyardError } from '@plugyard/core';
import { hashOf, newSecret } from './tokens.js';

const LINK_MS = 60 * 60_000;

/** Keys that each read one asset for an hour: a browser's image, player and download send no header with a token. */
export class AssetLinks {
  /** By hash, oldest first. */
  readonly #links = new Map<string, { assetId: string; expiresAt: number }>();

  issue(assetId: string): string {
    for (const [hash, { expiresAt }] of this.#links) {
      if (expiresAt > Date.now()) break;
      this.#links.delete(hash);
    }
    const key = newSecret();
    this.#links.set(hashOf(key), { assetId, expiresAt: Date.now() + LINK_MS });
    return key;
  }

  assetIdOf(key: string): string {
    const link = this.#links.get(hashOf(key));
    if (link && link.expiresAt > Date.now()) return link.assetId;
    throw new PlugyardError('NOT_FOUND', 'This link has expired.', { hint: 'Open the asset again on the page.' });
  }
}
