import { PlugyardError } from '@plugyard/core';
import { hashOf, newSecret } from './tokens.js';

export const LINK_MS = 60 * 60_000;

interface AssetLink {
  assetId: string;
  /** Fires when the token that made the link is revoked, which ends the link too. */
  revoked: AbortSignal;
}

/** Keys that each give access to one asset for an hour, since a browser's images and downloads cannot send a token. */
export class AssetLinks {
  /** By hash, oldest first. */
  readonly #links = new Map<string, AssetLink & { expiresAt: number }>();

  issue(link: AssetLink): string {
    for (const [hash, { expiresAt }] of this.#links) {
      if (expiresAt > Date.now()) break;
      this.#links.delete(hash);
    }
    const key = newSecret();
    this.#links.set(hashOf(key), { ...link, expiresAt: Date.now() + LINK_MS });
    return key;
  }

  find(key: string): AssetLink {
    const link = this.#links.get(hashOf(key));
    if (link && link.expiresAt > Date.now() && !link.revoked.aborted) return link;
    throw new PlugyardError('NOT_FOUND', 'This link has expired.', { hint: 'Open the asset again on the page.' });
  }
}
