import type { IncomingMessage, ServerResponse } from 'node:http';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Parsing and checking less than this cannot hold the thread for long. */
export const LARGE_REQUEST_BYTES = 256_000;
/** A megabyte of text or base64 takes less, and earns no rest. */
const FREE_MS = 20;
/** So a client that sends one costly request after another gets about a sixth of the thread. */
const REST_PER_MS = 5;

/** Call it just before a request is parsed. Resolves once the others have had their share of the time that it took. */
export async function restAfterWork(): Promise<void> {
  const startedAt = performance.now();
  await nextTurn();
  const costMs = performance.now() - startedAt;
  if (costMs > FREE_MS) await sleep(costMs * REST_PER_MS, undefined, { ref: false });
}

/** Has the large JSON requests of each token read one at a time, with a rest after each costly one. */
export class LargeRequests {
  /** By `Authorization` header: when the next may be read. */
  readonly #lanes = new Map<string, Promise<void>>();

  /** Resolves when the body may be read. Undefined for a request that need not wait its turn. */
  turnOf(request: IncomingMessage, response: ServerResponse): Promise<void> | undefined {
    const {
      authorization = '',
      'content-type': type,
      'content-length': length,
      'transfer-encoding': chunked,
    } = request.headers;
    if (!(chunked || Number(length) > LARGE_REQUEST_BYTES) || !type?.toLowerCase().includes('json')) return undefined;
    const turn = this.#lanes.get(authorization) ?? Promise.resolve();
    const over = new Promise<void>((resolve) => {
      request.once('end', () => resolve(restAfterWork()));
      response.once('close', resolve);
    });
    const lane = Promise.all([turn, over]).then(() => {
      if (this.#lanes.get(authorization) === lane) this.#lanes.delete(authorization);
    });
    this.#lanes.set(authorization, lane);
    return turn;
  }
}
