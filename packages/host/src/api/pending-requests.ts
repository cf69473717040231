import { deferred, type Deferred, PlugyardError, toErrorInfo } from '@plugyard/core';

type Method = (...args: unknown[]) => Promise<unknown>;

/** Counts the calls to the public API that have not ended, so that the store is not closed beneath one. */
export class PendingRequests {
  #count = 0;
  #idle: Deferred<void> | undefined;
  #isOver = false;

  /** The same API, counted, and with every rejection a `PlugyardError`. All of its members are async functions. */
  track<Api extends object>(api: Api): Api {
    const methods = Object.entries(api as Record<string, Method>);
    return Object.fromEntries(
      methods.map(([name, method]) => [name, (...args: unknown[]) => this.#run(method, args)]),
    ) as Api;
  }

  /** Refuses new work, and resolves when the rest has ended. */
  async drain(): Promise<void> {
    this.#isOver = true;
    if (this.#count === 0) return;
    this.#idle ??= deferred();
    await this.#idle.promise;
  }

  async #run(method: Method, args: unknown[]): Promise<unknown> {
    if (this.#isOver) throw new PlugyardError('PLUGIN_STOPPED', 'The host is closed.');
    this.#count++;
    try {
      return await method(...args);
    } catch (cause) {
      if (cause instanceof PlugyardError) throw cause;
      const { code, message, ...advice } = toErrorInfo(cause);
      throw new PlugyardError(code, message, { ...advice, cause });
    } finally {
      if (--this.#count === 0) this.#idle?.resolve();
    }
  }
}
