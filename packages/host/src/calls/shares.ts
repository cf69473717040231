import { type Caller, formatBytes, PlugyardError } from '@plugyard/core';

/** What may wait in one queue: calls, and characters of their input. */
export const WAITING_LIMITS = {
  caller: { calls: 50, length: 40_000_000 },
  all: { calls: 200, length: 120_000_000 },
  /** A caller with nothing waiting can always add one call with this much input. */
  assuredLength: 1_000_000,
} as const;

interface Load {
  calls: number;
  length: number;
}

/** Whose share a call counts against. */
export function shareOf({ id, role }: Caller): string {
  return id ?? role;
}

/** Gives each caller its own share of a queue, so that none can fill it, or the host's memory, for the others. */
export class Shares {
  readonly #waitingFor: string;
  readonly #loads = new Map<string, Load>();
  readonly #total: Load = { calls: 0, length: 0 };

  /** `waitingFor` completes "calls are waiting for …". */
  constructor(waitingFor: string) {
    this.#waitingFor = waitingFor;
  }

  /** Throws BUSY, or returns the function that gives the place back. */
  take(caller: Caller, length: number): () => void {
    const key = shareOf(caller);
    const own = this.#loads.get(key) ?? { calls: 0, length: 0 };
    this.#checkRoom(own, length, WAITING_LIMITS.caller, "this client's");
    if (own.calls > 0 || length > WAITING_LIMITS.assuredLength)
      this.#checkRoom(this.#total, length, WAITING_LIMITS.all, "all clients'");
    const add = (sign: number): void => {
      for (const load of [own, this.#total]) {
        load.calls += sign;
        load.length += sign * length;
      }
      if (own.calls === 0) this.#loads.delete(key);
      else this.#loads.set(key, own);
    };
    add(1);
    return () => add(-1);
  }

  #checkRoom(load: Load, length: number, limit: Load, whose: string): void {
    if (load.calls < limit.calls && load.length + length <= limit.length) return;
    const most = load.calls < limit.calls ? `${formatBytes(limit.length)} of input` : `${limit.calls} calls`;
    throw new PlugyardError(
      'BUSY',
      `Not run: too many of ${whose} calls are waiting for ${this.#waitingFor}. The limit is ${most}.`,
      { hint: 'Call again when some of them have ended.' },
    );
  }
}
