import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { deferred, type Deferred, type JsonObject, type ServerQuestion, withDeadline } from '@plugyard/core';
import { objectsIn } from './fields.js';
import type { Operation } from './operation.js';
import { ask } from './questions.js';

const RELIST_TIMEOUT_MS = 1000;
/** A server does not say when it has applied its roots, and commonly checks each folder first. */
const APPLY_MS = 50;

/** The caller's roots. If it has none, the server's own folders stand in, so that it lets go of another caller's. */
export async function listRoots(
  question: ServerQuestion,
  operations: Operation[],
  ownFolders: readonly string[],
  signal: AbortSignal,
): Promise<JsonObject[]> {
  const { roots } = await ask(question, operations, signal).catch((): JsonObject => ({}));
  const given = objectsIn(roots);
  return given.length > 0 ? given : ownFolders.map((dir) => ({ uri: pathToFileURL(dir).href, name: basename(dir) }));
}

/**
 * Before revision 2026-07-28 most servers ask for roots once, and again when told of a change. So before a call whose
 * caller has other roots than the server last got, it is told of one.
 */
export class SessionRoots {
  readonly #announceChange: () => Promise<void>;
  /** As JSON. Undefined until the server has asked. */
  #given: string | undefined;
  #follows = true;
  #relisted: Deferred<void> | undefined;
  #switched: Promise<void> | undefined;

  constructor(announceChange: () => Promise<void>) {
    this.#announceChange = announceChange;
  }

  /** Whether each call must bring its roots along. */
  get areKept(): boolean {
    return this.#given !== undefined && this.#follows;
  }

  /** Answers `roots/list`. `find` is used unless the roots were set by `switchTo`. */
  async answer(find: () => Promise<JsonObject[]>): Promise<JsonObject> {
    const relisted = this.#relisted;
    if (!this.#switched || !this.#follows) this.#given = JSON.stringify(await find());
    relisted?.resolve();
    return { roots: JSON.parse(this.#given ?? '[]') as JsonObject[] };
  }

  /** Resolves when the server has these roots. Only calls with the same roots may run meanwhile. */
  async switchTo(roots: string): Promise<void> {
    if (roots !== this.#given) {
      this.#given = roots;
      this.#switched = this.#announce();
    }
    await this.#switched;
  }

  async #announce(): Promise<void> {
    this.#relisted = deferred();
    // A server that cannot be told fails the call that follows.
    this.#announceChange().catch(() => {});
    await withDeadline(this.#relisted.promise, RELIST_TIMEOUT_MS, () => (this.#follows = false));
    await sleep(APPLY_MS);
  }
}
