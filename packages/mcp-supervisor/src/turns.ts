import { deferred, type Deferred, untilAborted, withDeadline } from '@plugyard/core';
import type { Operation } from './operation.js';

/** A server asks early in a call, if at all. So one that has never asked keeps a second client waiting only this long. */
const PATIENCE_MS = 1000;
/** How long a question is held for the calls of other clients to end. */
const UNCLEAR_MS = 20_000;
/** A server may ask just before it hears of a cancellation, so a call keeps its turn this much longer. */
const ABANDONED_MS = 500;

/** An operation that the server is working on. */
export interface Turn extends Operation {
  /** The roots that the server must have for it, as JSON. */
  roots?: string;
  outcome?: 'answered' | 'abandoned';
}

/**
 * Before revision 2026-07-28, a server's question does not say which call it belongs to. So a question is put to a
 * client only when no other client's call can have caused it, and calls that may ask are taken in turn to keep it so.
 * A tool that has answered without asking runs beside any other.
 */
export class Turns {
  /** No `Set`, for the reason that `TransientMap` gives. */
  readonly #open: Turn[] = [];
  /** By the kind of operation, once it is known. */
  readonly #asks = new Map<string, boolean>();
  #hasAsked = false;
  #nextEnd: Deferred<void> | undefined;

  get open(): Turn[] {
    return [...this.#open];
  }

  /** For the stateless revision, whose questions come as the result of their own call. */
  openNow(turn: Turn): void {
    this.#open.push(turn);
  }

  /** Opens the turn if it need not wait, and says whether it did. */
  tryOpen(turn: Turn, isPatient = true): boolean {
    const mayAsk = this.#asks.get(turn.kind) !== false;
    if (mayAsk || turn.roots !== undefined) {
      for (const other of this.#open) {
        if (turn.roots !== undefined && other.roots !== undefined && turn.roots !== other.roots) return false;
        if (!mayAsk || other.context?.client === turn.context?.client || !(isPatient || this.#hasAsked)) continue;
        if (this.#asks.get(turn.kind) || this.#asks.get(other.kind) !== false) return false;
      }
    }
    this.#open.push(turn);
    return true;
  }

  /** Opens the turn once it may. The time until then is not counted against the call. */
  async waitToOpen(turn: Turn): Promise<void> {
    const resume = turn.wait.pause();
    const patientUntil = performance.now() + PATIENCE_MS;
    try {
      while (!this.tryOpen(turn, performance.now() < patientUntil))
        await turn.wait.for(() => this.#anyEnd(PATIENCE_MS));
    } finally {
      resume();
    }
  }

  close(turn: Turn, outcome: NonNullable<Turn['outcome']>): void {
    turn.outcome = outcome;
    if (outcome === 'abandoned' && this.#asks.get(turn.kind) !== false) {
      setTimeout(() => this.#remove(turn), ABANDONED_MS).unref();
      return;
    }
    if (outcome === 'answered' && !this.#asks.has(turn.kind)) this.#asks.set(turn.kind, false);
    this.#remove(turn);
  }

  /**
   * The open turns, all of one client, among which is the one that has just asked. The one that asked cannot be
   * answered before its question is, so those that are answered meanwhile are ruled out. Empty if it stays unclear.
   */
  async whoAsks(signal: AbortSignal): Promise<Turn[]> {
    let suspects = this.open;
    const giveUpAt = performance.now() + UNCLEAR_MS;
    this.#hasAsked ||= suspects.length > 0;
    while (!isOneClient(suspects) && performance.now() < giveUpAt) {
      await untilAborted(this.#anyEnd(giveUpAt - performance.now()), signal);
      suspects = suspects.filter(({ outcome }) => outcome !== 'answered');
    }
    for (const { kind } of suspects) this.#asks.set(kind, true);
    return isOneClient(suspects) ? suspects.filter(({ outcome }) => outcome === undefined) : [];
  }

  /** Resolves when all of these are closed. */
  async ended(turns: Turn[]): Promise<void> {
    while (turns.some((turn) => this.#open.includes(turn))) await (this.#nextEnd ??= deferred()).promise;
  }

  #anyEnd(timeoutMs: number): Promise<void> {
    return withDeadline((this.#nextEnd ??= deferred()).promise, timeoutMs, () => {});
  }

  #remove(turn: Turn): void {
    this.#open.splice(this.#open.indexOf(turn), 1);
    this.#nextEnd?.resolve();
    this.#nextEnd = undefined;
  }
}

export function isOneClient(turns: Turn[]): boolean {
  return turns.every(({ context }) => context?.client === turns[0]?.context?.client);
}
