import { randomBytes } from 'node:crypto';
import {
  type Caller,
  type ErrorCode,
  failure,
  type SentCall,
  type Tool,
  type ToolResult,
  toErrorInfo,
  truncate,
} from '@plugyard/core';
import type { Deps } from '../options.js';

const MINUTE_MS = 60_000;
const RETRY_AFTER_MS = 5 * MINUTE_MS;
const MAX_LATE_MS = 120 * MINUTE_MS;
const CONNECT_TIMEOUT_MS = 30_000;
const MAX_CALL_BACKS = 100;
const MAX_TOPIC_LENGTH = 300;
/** The channel's tool that rings the owner. */
export const CALL_OWNER = 'call_owner';
const CALLER_NAME = 'call-back';
const PREFIX = 'call-back/';
const SETUP_CODES: ErrorCode[] = ['NEEDS_SETUP', 'PLUGIN_DISABLED', 'NOT_FOUND', 'NOT_ALLOWED', 'INPUT_INVALID'];
/** A plugin's own failure has no code, so its message is matched. */
const SETUP_WORDS = /not (set up|configured|linked|paired)|needs setup|api key|turned off/i;

/** chrono and luxon load only when a time has to be parsed or formatted. */
const loadWhen = (): Promise<typeof import('./when.js')> => import('./when.js');

export interface CallBack {
  id: string;
  /** Epoch milliseconds. */
  at: number;
  topic: string;
  isRetry?: boolean;
  /** Stored before the phone rings, so that a restart does not ring it again. */
  isRinging?: boolean;
}

/** One interpretation of what the owner asked for. */
export interface CallRequest {
  when: string;
  topic: string;
}

/** The calls that the owner asked for, stored as instants and placed one at a time. */
export class CallBacks {
  readonly #deps: Deps;
  readonly #expectCall: () => () => void;
  readonly #closing = new AbortController();
  #cancelTimer: (() => void) | undefined;
  #isBusy = false;

  constructor(deps: Deps, expectCall: () => () => void) {
    this.#deps = deps;
    this.#expectCall = expectCall;
    this.#arm();
  }

  /** Takes the first of `requests` whose time can be resolved. `text` confirms it, or asks again. Never rejects. */
  async schedule(requests: CallRequest[]): Promise<{ ok: boolean; text: string }> {
    const { clock, timeZone, channel } = this.#deps;
    const now = clock.now();
    try {
      const [{ resolveTime }, tool] = await Promise.all([loadWhen(), this.findTool()]);
      if (!tool) return { ok: false, text: `${channel.id} cannot place calls.` };
      if (this.#stored().length >= MAX_CALL_BACKS) {
        return { ok: false, text: `${MAX_CALL_BACKS} calls are planned already. Cancel some with /calls.` };
      }
      let question: string | undefined;
      for (const request of requests) {
        const resolved = resolveTime(request.when, now, timeZone());
        if ('at' in resolved)
          return { ok: true, text: `I will call you ${await this.describe(this.#add(resolved.at, request.topic))}.` };
        question ??= resolved.question;
      }
      return { ok: false, text: question ?? 'When should I call?' };
    } catch (error) {
      return { ok: false, text: `I could not plan the call. ${toErrorInfo(error).message}` };
    }
  }

  /** Soonest first. */
  list(): CallBack[] {
    return this.#stored().filter(({ isRinging }) => !isRinging);
  }

  cancel(callBacks: CallBack[]): void {
    this.#deps.records.write(Object.fromEntries(callBacks.map(({ id }) => [PREFIX + id, undefined])));
    this.#arm();
  }

  async describe({ at, topic }: CallBack): Promise<string> {
    const { describeTime } = await loadWhen();
    return `${describeTime(at, this.#deps.clock.now(), this.#deps.timeZone())}, about ${topic}`;
  }

  /** The channel's `call_owner`, if `caller` may use it. */
  async findTool(caller: Caller = { role: 'owner' }): Promise<Tool | undefined> {
    const { tools, channel } = this.#deps;
    const offered = await tools.list({ instances: [channel.id], ...caller });
    return offered.find(({ instance, localName }) => instance === channel.id && localName === CALL_OWNER);
  }

  /** Expects the call that another caller places with `call_owner`, unless it turns out to be unanswered. */
  noteCall({ tool, caller, result }: SentCall): void {
    if (tool !== CALL_OWNER || (caller.role === 'owner' && caller.name === CALLER_NAME)) return;
    const takeBack = this.#expectCall();
    void result.then((outcome) => wasAnswered(outcome) || takeBack());
  }

  close(): void {
    this.#closing.abort();
    this.#cancelTimer?.();
  }

  #add(at: number, requestedTopic: string): CallBack {
    const topic = truncate(requestedTopic.replace(/\s+/g, ' '), MAX_TOPIC_LENGTH) || 'checking in';
    // A voice model may well make the same request twice.
    const twin = this.list().find((other) => other.at === at && other.topic === topic);
    const callBack = twin ?? { id: `c${randomBytes(4).toString('hex')}`, at, topic };
    this.#save(callBack);
    this.#arm();
    return callBack;
  }

  #save(callBack: CallBack): void {
    this.#deps.records.write({ [PREFIX + callBack.id]: callBack });
  }

  #stored(): CallBack[] {
    return this.#deps.records
      .list<CallBack>(PREFIX)
      .map(([, callBack]) => callBack)
      .sort((a, b) => a.at - b.at);
  }

  /** Timers pause while a computer sleeps, so a long wait checks the clock each minute. */
  #arm(notBefore = 0): void {
    this.#cancelTimer?.();
    if (this.#isBusy || this.#closing.signal.aborted) return;
    const [next] = this.#stored();
    if (!next) return;
    const { clock } = this.#deps;
    const wait = (): void => {
      const leftMs = Math.max(next.at, notBefore) - clock.now();
      if (leftMs <= 0) void this.#fire(next);
      else this.#cancelTimer = clock.after(Math.min(leftMs, MINUTE_MS), wait);
    };
    wait();
  }

  async #fire({ id }: CallBack): Promise<void> {
    const { channel, records, clock, onError } = this.#deps;
    let notBefore = 0;
    this.#isBusy = true;
    try {
      await channel.whenConnected(CONNECT_TIMEOUT_MS);
      const callBack = this.#closing.signal.aborted ? undefined : records.get<CallBack>(PREFIX + id);
      if (callBack) await this.#attempt(callBack);
    } catch (error) {
      onError(toErrorInfo(error));
      notBefore = clock.now() + MINUTE_MS;
    }
    this.#isBusy = false;
    this.#arm(notBefore);
  }

  async #attempt(callBack: CallBack): Promise<void> {
    const { clock, channel } = this.#deps;
    const giveUp = (why: string): void => {
      this.cancel([callBack]);
      channel.tellOwner(`I was to call you about ${callBack.topic}, but ${why}`);
    };
    if (callBack.isRinging) return giveUp('I was interrupted while calling.');
    if (clock.now() - callBack.at > MAX_LATE_MS) return giveUp('I was not running at that time.');

    this.#save({ ...callBack, isRinging: true });
    const result = await this.#ring(callBack.topic);
    if (this.#closing.signal.aborted) return;
    if (wasAnswered(result)) return this.cancel([callBack]);
    const outcome = result.ok ? result.text : result.error.message;
    if (/^\s*declined/i.test(outcome)) return giveUp('you declined the call, so I will not try again.');
    const needsSetup = SETUP_WORDS.test(outcome) || (!result.ok && SETUP_CODES.includes(result.error.code));
    if (callBack.isRetry || needsSetup) return giveUp(`could not reach you: ${truncate(outcome, MAX_TOPIC_LENGTH)}`);
    this.#save({ ...callBack, at: clock.now() + RETRY_AFTER_MS, isRetry: true });
  }

  async #ring(reason: string): Promise<ToolResult> {
    const tool = await this.findTool();
    if (!tool) return failure('NOT_FOUND', `${this.#deps.channel.id} cannot place calls.`);
    const takeBack = this.#expectCall();
    // The owner asked for this call, which is its approval.
    const result = await this.#deps.tools.call(
      tool.name,
      { reason },
      { role: 'owner', name: CALLER_NAME, signal: this.#closing.signal },
    );
    if (!wasAnswered(result)) takeBack();
    return result;
  }
}

/** Whether this result of `call_owner` means that the owner picked up. */
function wasAnswered(result: ToolResult): boolean {
  return result.ok && /^\s*answered/i.test(result.text);
}
