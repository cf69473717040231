import { PlugyardError } from '@plugyard/core';
import { hashOf, newSecret } from './tokens.js';

export const LINK_MS = 60 * 60_000;

interface Link {
  assetId: string;
  /** Of the token that made the link, which works no longer than that token. */
  revoked: AbortSignal;
}

/** Keys that each read one asset for an hour: a browser's image, player and download send no header with a token. */
export class AssetLinks {
  /** By hash, oldest first. */
  readonly #links = new Map<string, Link & { expiresAt: number }>();

  issue(link: Link): string {
    for (const [hash, { expiresAt }] of this.#links) {
      if (expiresAt > Date.now()) break;
      this.#links.delete(hash);
    }
    const key = newSecret();
    this.#links.set(hashOf(key), { ...link, expiresAt: Date.now() + LINK_MS });
    return key;
  }

  find(key: string): Link {
    const link = this.#links.get(hashOf(key));
    if (link && link.expiresAt > Date.now() && !link.revoked.aborted) return link;
    throw new PlugyardError('NOT_FOUND', 'This link has expired.', { hint: 'Open the asset again on the page.' });
  }
}
