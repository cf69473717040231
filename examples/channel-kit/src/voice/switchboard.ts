import { z } from 'zod';
import type { Connection } from '../connection.js';
import { Call } from './call.js';
import { CallHost } from './call-host.js';
import type { Line } from './line.js';
import { ownersEngine, type VoiceSettings } from './provider.js';

const NO_PROVIDER = 'Voice needs the OpenAI provider, which is not set up.';

/** Starts calls, and routes the host's `mercury/call/*` notifications to them. */
export class Switchboard {
  readonly #connection: Connection;
  readonly #engine: ReturnType<typeof ownersEngine>;
  #calls: Call[] = [];

  constructor(connection: Connection, settings: VoiceSettings) {
    this.#connection = connection;
    this.#engine = ownersEngine(settings);
    const approvalId = z.string();
    this.#route('progress', z.object({ activity: z.string() }), (call, { activity }) => call.progress(activity));
    this.#route('context', z.object({ text: z.string() }), (call, { text }) => call.context(text));
    this.#route('approval', z.object({ approvalId, prompt: z.string() }), (call, approval) =>
      call.dialogue.approvals.open(approval.approvalId, approval.prompt),
    );
    this.#route('approval-resolved', z.object({ approvalId }), (call, approval) =>
      call.dialogue.approvals.close(approval.approvalId),
    );
  }

  /** Why no call can be made, if none can. */
  get problem(): string | undefined {
    return this.#engine ? undefined : NO_PROVIDER;
  }

  /** Starts a call that `from` is making. Rejects, with words for the caller, if the host does not take it. */
  async answer(line: Line, from: string): Promise<Call> {
    const host = new CallHost(this.#connection);
    const { accept, reason, instructions } = await host.incoming({
      from,
      voiceReady: !this.problem,
      voiceProblem: this.problem,
    });
    if (!accept) throw new Error(this.problem ?? reason ?? 'The call was not accepted.');
    return this.#start(host, line, instructions ?? '');
  }

  /** Starts a call that the plugin placed and the owner has picked up. */
  async connect(line: Line, reason: string): Promise<Call> {
    const host = new CallHost(this.#connection);
    const { instructions } = await host.briefing();
    return this.#start(host, line, instructions ?? '', reason);
  }

  #start(host: CallHost, line: Line, briefing: string, reason?: string): Call {
    if (!this.#engine) throw new Error(NO_PROVIDER);
    const call = new Call(host, this.#engine(briefing), line, reason);
    this.#calls = [...this.#calls.filter(({ isOver }) => !isOver), call];
    void call.say(reason === undefined ? "I'm listening." : `Hello. I'm calling about this: ${reason}`);
    return call;
  }

  #route<Params extends object>(
    name: string,
    params: z.ZodType<Params>,
    handle: (call: Call, params: Params) => unknown,
  ): void {
    this.#connection.onNotification(
      `mercury/call/${name}`,
      z.object({ callId: z.string() }).and(params),
      (received) => {
        const call = this.#calls.find(({ id }) => id === received.callId);
        return call && handle(call, received);
      },
    );
  }
}
