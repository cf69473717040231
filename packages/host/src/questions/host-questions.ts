import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Caller, ToolResult } from '@plugyard/core';
import type { HostGate } from '@plugyard/sandboxed-fetch';
import { saveGrants } from '../instances/grants.js';
import type { Registry } from '../instances/registry.js';
import type { Events } from '../log/events.js';
import type { Masks } from '../settings/masks.js';
import type { Database } from '../store/database.js';
import type { Questions } from './questions.js';

export const HOST_QUESTION_TIMEOUT_MS = 2 * 60_000;
/** A web page can name hundreds of hosts. Past this, a call's further hosts are refused without a question. */
export const MAX_HOSTS_PER_CALL = 20;

export interface HostQuestionsDeps {
  questions: Questions;
  registry: Registry;
  database: Database;
  events: Events;
}

interface OpenCall {
  caller: Caller;
  /** Whether each host that this call raised was allowed. */
  asked: Map<string, Promise<boolean>>;
  /** The hosts that have no answer yet. */
  waiting: Set<string>;
  over: AbortController;
}

/**
 * Asks the owner about the public hosts that one run reaches for during a call. A yes is saved as a grant, which
 * takes effect without a restart. A no holds until the run ends.
 */
export class HostQuestions implements HostGate {
  readonly #deps: HostQuestionsDeps;
  readonly #instance: string;
  readonly #masks: Masks;
  readonly #calls: OpenCall[] = [];
  readonly #declined = new Set<string>();

  constructor(deps: HostQuestionsDeps, instance: string, masks: Masks) {
    this.#deps = deps;
    this.#instance = instance;
    this.#masks = masks;
  }

  allowed(): string[] {
    const grants = this.#deps.registry.find(this.#instance)?.grants ?? [];
    return grants.filter(({ kind }) => kind === 'public-host').map(({ target }) => target);
  }

  async ask(host: string): Promise<boolean> {
    const known = this.#calls.find(({ asked }) => asked.has(host))?.asked.get(host);
    if (known) return known;
    // A connection does not say which call it serves, so the newest one's caller is asked.
    const call = this.#calls.at(-1);
    if (!call || this.#declined.has(host) || call.asked.size >= MAX_HOSTS_PER_CALL) return false;
    // A name that holds one of the plugin's secrets would be shown, and then stored.
    if (this.#masks.message.text(host) !== host) return false;
    call.waiting.add(host);
    const answer = this.#askOwner(host, call).finally(() => call.waiting.delete(host));
    call.asked.set(host, answer);
    return answer;
  }

  /** Hosts are asked about until `replying` settles. Resolves with its result, once the call's questions have closed. */
  async during<Reply extends { result: ToolResult }>(caller: Caller, replying: Promise<Reply>): Promise<Reply> {
    const call: OpenCall = { caller, asked: new Map(), waiting: new Set(), over: new AbortController() };
    this.#calls.push(call);
    try {
      const reply = await replying.finally(() => this.#calls.splice(this.#calls.indexOf(call), 1));
      return call.waiting.size === 0 ? reply : { ...reply, result: await this.#afterLateAnswers(call, reply.result) };
    } finally {
      if (call.asked.size > 0) call.over.abort();
    }
  }

  /** Many HTTP clients give up on a connection after ten seconds, which is less than a person needs. */
  async #afterLateAnswers({ asked, waiting, over }: OpenCall, result: ToolResult): Promise<ToolResult> {
    if (result.ok) over.abort();
    const hosts = [...waiting];
    const answers = await Promise.all(hosts.map(async (host) => asked.get(host)));
    // The address policy records its refusals before the result is explained.
    await nextTurn();
    const allowed = hosts.filter((_, index) => answers[index]);
    if (result.ok || allowed.length === 0) return result;
    const hint = `The server stopped waiting before ${allowed.join(' and ')} was allowed. Call it again.`;
    return { ...result, error: { ...result.error, hint } };
  }

  async #askOwner(host: string, { caller, over }: OpenCall): Promise<boolean> {
    const { questions, registry, database, events } = this.#deps;
    const instance = this.#instance;
    const message = `Let ${instance} reach ${host}, now and from now on?`;
    const signal = caller.signal ? AbortSignal.any([over.signal, caller.signal]) : over.signal;
    const options = { caller, signal, timeoutMs: HOST_QUESTION_TIMEOUT_MS };
    const answer = await questions.ask({ kind: 'host', instance, host, message }, options);
    if (answer?.action === 'decline') this.#declined.add(host);
    if (answer?.action !== 'accept' || !registry.find(instance)) return false;
    saveGrants(database, instance, [{ kind: 'public-host', target: answer.content?.anyHost === true ? '*' : host }]);
    events.emit({ type: 'changed', instance });
    return true;
  }
}
