import type { WebSocket } from 'ws';
import { NOT_LINKED, type ServerEvent } from './protocol.js';

const HEARTBEAT_MS = 30_000;

export function tell(page: WebSocket, event: ServerEvent): void {
  page.send(JSON.stringify(event));
}

/** The linked pages that are open now. */
export class Pages {
  readonly #open = new Set<WebSocket>();

  get areAllClosed(): boolean {
    return this.#open.size === 0;
  }

  add(page: WebSocket): void {
    // A phone that loses its network closes nothing.
    let hasAnswered = true;
    const heartbeat = setInterval(() => {
      if (!hasAnswered) return page.terminate();
      hasAnswered = false;
      page.ping();
    }, HEARTBEAT_MS);
    page.on('pong', () => (hasAnswered = true));
    page.on('close', () => {
      clearInterval(heartbeat);
      this.#open.delete(page);
    });
    this.#open.add(page);
  }

  tell(event: ServerEvent, except?: WebSocket): void {
    for (const page of this.#open) if (page !== except) tell(page, event);
  }

  dismiss(): void {
    for (const page of this.#open) page.close(NOT_LINKED);
  }
}
