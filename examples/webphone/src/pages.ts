import type { WebSocket } from 'ws';
import { HEARTBEAT_MS, NOT_LINKED, type ServerEvent } from './protocol.js';

export function tell(page: WebSocket, event: ServerEvent): void {
  page.send(JSON.stringify(event));
}

/** The linked pages that are open now. */
export class Pages {
  /** Each with its browser's token. */
  readonly #open = new Map<WebSocket, string>();

  get areAllClosed(): boolean {
    return this.#open.size === 0;
  }

  add(page: WebSocket, token: string): void {
    // A phone that loses its network closes nothing.
    let hasAnswered = true;
    const heartbeat = setInterval(() => {
      if (!hasAnswered) return page.terminate();
      hasAnswered = false;
      page.ping();
      // A page cannot see pings.
      tell(page, { type: 'heartbeat' });
    }, HEARTBEAT_MS);
    page.on('pong', () => (hasAnswered = true));
    page.on('close', () => {
      clearInterval(heartbeat);
      this.#open.delete(page);
    });
    this.#open.set(page, token);
  }

  tell(event: ServerEvent, except?: WebSocket): void {
    for (const page of this.#open.keys()) if (page !== except) tell(page, event);
  }

  dismissUnless(isLinked: (token: string) => boolean): void {
    for (const [page, token] of this.#open) if (!isLinked(token)) page.close(NOT_LINKED);
  }
}
