import { type JsonObject, PlugyardError, type RpcPeer, truncate } from '@plugyard/core';
import type { Deps } from '../options.js';
import { Call } from './call.js';
import { textOf } from './wire.js';
import { BRIEFING, describeFailure, summarise } from './wording.js';

const MAX_QUESTION_LENGTH = 4000;
const MAX_PROBLEM_LENGTH = 300;
const MAX_OPEN_CALLS = 16;
const RINGING_MS = 180_000;
const UNKNOWN_CALL = 'The host has not accepted or placed this call, or it has ended.';

/** Decides which calls exist, and passes each message on to its call. */
export class Switchboard {
  readonly #deps: Deps;
  readonly #calls = new Map<string, Call>();
  readonly #work = new Set<AbortController>();
  /** One for each outgoing call that the plugin has yet to brief. */
  readonly #expected = new Set<{ until: number }>();
  #isClosed = false;

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  expectCall(): () => void {
    const ticket = { until: this.#deps.clock.now() + RINGING_MS };
    this.#expected.add(ticket);
    return () => this.#expected.delete(ticket);
  }

  incoming(params: JsonObject, peer: RpcPeer): JsonObject {
    const { channel } = this.#deps;
    const callId = textOf(params.callId);
    if (!callId) return { accept: false, reason: 'The call has no callId.' };
    if (this.#isClosed) return { accept: false, reason: 'The host is stopping.' };
    if (!channel.isOwner(textOf(params.from), textOf(params.fromPhone))) {
      return { accept: false, reason: 'Only the owner is answered.' };
    }
    if (params.voiceReady !== true) {
      const reason = truncate(textOf(params.voiceProblem), MAX_PROBLEM_LENGTH) || 'The voice engine is not ready.';
      channel.tellOwner(`I could not take your call. ${reason}`);
      return { accept: false, reason };
    }
    this.#open(callId, peer);
    return { accept: true, instructions: BRIEFING };
  }

  briefing(params: JsonObject, peer: RpcPeer): JsonObject {
    const callId = textOf(params.callId);
    // A desktop session is started by whoever is at the computer, and that is the owner.
    const isKnown = callId && (this.#calls.has(callId) || this.#deps.channel.type === 'desktop' || this.#takeTicket());
    if (!isKnown || this.#isClosed) throw new PlugyardError('NOT_ALLOWED', UNKNOWN_CALL);
    this.#open(callId, peer);
    return { instructions: BRIEFING };
  }

  async ask(params: JsonObject): Promise<JsonObject> {
    const question = truncate(textOf(params.question), MAX_QUESTION_LENGTH);
    if (!question || !textOf(params.callId))
      throw new PlugyardError('INPUT_INVALID', 'An ask needs a callId and a question.');
    const call = this.#find(params);
    if (!call) throw new PlugyardError('NOT_ALLOWED', UNKNOWN_CALL);
    return { answer: await call.ask(question) };
  }

  approve(params: JsonObject): JsonObject {
    const call = this.#find(params);
    if (call?.approvals.answer(textOf(params.approvalId), params.approved === true)) return { ok: true };
    return { ok: false, reason: call ? 'That approval is not open.' : UNKNOWN_CALL };
  }

  stop(params: JsonObject): JsonObject {
    return { stopped: this.#find(params)?.stop() ?? false };
  }

  ended(params: JsonObject): JsonObject {
    const { channel } = this.#deps;
    const wasOpen = this.#hangUp(textOf(params.callId));
    // An outgoing call that nobody picked up was never briefed. Whoever placed it learns that from the tool's result.
    if (!wasOpen && params.direction === 'outgoing') this.#takeTicket();
    const isDesktop = channel.type === 'desktop';
    const news = isDesktop ? describeFailure(params) : wasOpen && summarise(params);
    if (news) channel.tellOwner(news);
    return {};
  }

  hangUpAll(peer: RpcPeer): void {
    for (const [callId, call] of this.#calls) if (call.peer === peer) this.#hangUp(callId);
  }

  close(): void {
    this.#isClosed = true;
    for (const work of this.#work) work.abort();
    for (const callId of this.#calls.keys()) this.#hangUp(callId);
  }

  #find({ callId }: JsonObject): Call | undefined {
    return this.#calls.get(textOf(callId));
  }

  #open(callId: string, peer: RpcPeer): void {
    if (this.#calls.get(callId)?.peer === peer) return;
    this.#hangUp(callId);
    // Only a plugin that never sends `ended` gets here.
    const [oldest = ''] = this.#calls.keys();
    if (this.#calls.size >= MAX_OPEN_CALLS) this.#hangUp(oldest);
    this.#calls.set(callId, new Call(this.#deps, callId, peer, this.#work));
  }

  #hangUp(callId: string): boolean {
    this.#calls.get(callId)?.hangUp();
    return this.#calls.delete(callId);
  }

  #takeTicket(): boolean {
    for (const ticket of this.#expected) {
      this.#expected.delete(ticket);
      if (ticket.until >= this.#deps.clock.now()) return true;
    }
    return false;
  }
}
