import { z } from 'zod';
import type { Connection } from '../connection.js';

const SHORT = { timeout: 15_000 };
/** The host gives a holding answer after 90 s, but extends that for as long as approvals are open. */
const ASK_TIMEOUT_MS = 30 * 60_000;
/** The instructions are for a voice model. */
const BRIEFING = z.object({ instructions: z.string().nullish() });

export type Ending = {
  direction: 'incoming' | 'outgoing';
  outcome: 'completed' | 'no_answer' | 'declined' | `failed: ${string}`;
  durationSec: number;
  transcript: { role: 'owner' | 'mercury' | 'ask_mercury'; text: string }[];
  /** Why an outgoing call was placed. */
  reason?: string;
};

/** The `mercury/call/*` messages that a plugin sends, for one call. */
export class CallHost {
  readonly callId = crypto.randomUUID();
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  incoming(caller: {
    from: string;
    voiceReady: boolean;
    voiceProblem?: string;
  }): Promise<{ accept: boolean; reason?: string | null; instructions?: string | null }> {
    return this.#request('incoming', caller, BRIEFING.extend({ accept: z.boolean(), reason: z.string().nullish() }));
  }

  /** Tells the host that an outgoing call was picked up. */
  briefing(): Promise<{ instructions?: string | null }> {
    return this.#request('briefing', {}, BRIEFING);
  }

  async ask(question: string): Promise<string> {
    const result = z.object({ answer: z.string() });
    return (await this.#request('ask', { question }, result, { timeout: ASK_TIMEOUT_MS })).answer;
  }

  async approve(approvalId: string, approved: boolean): Promise<void> {
    await this.#request('approve', { approvalId, approved }, z.object({}));
  }

  schedule(when: string, topic?: string): Promise<{ ok: boolean; text: string }> {
    return this.#request('schedule', { when, topic }, z.object({ ok: z.boolean(), text: z.string() }));
  }

  /** Whether any work was running. */
  async stop(): Promise<boolean> {
    return (await this.#request('stop', {}, z.object({ stopped: z.boolean() }))).stopped;
  }

  ended(ending: Ending): void {
    this.#connection.notify('mercury/call/ended', { callId: this.callId, ...ending });
  }

  #request<Result extends z.ZodType>(
    name: string,
    params: object,
    result: Result,
    options = SHORT,
  ): Promise<z.output<Result>> {
    return this.#connection.request(`mercury/call/${name}`, { callId: this.callId, ...params }, result, options);
  }
}
