import { z } from 'zod';
import type { Connection } from '../connection.js';
import { Call, type Line } from './call.js';
import { CallHost } from './call-host.js';
import { ownersProvider, type Provider, type VoiceSettings } from './provider.js';

const NO_PROVIDER = 'Voice needs the OpenAI provider, which is not set up.';

/** Starts calls, and routes the host's `mercury/call/*` notifications to them. */
export class Switchboard {
  readonly #connection: Connection;
  readonly #provider: Provider | undefined;
  #calls: Call[] = [];

  constructor(connection: Connection, settings: VoiceSettings) {
    this.#connection = connection;
    this.#provider = ownersProvider(settings);
    const approvalId = z.string();
    this.#route('progress', z.object({ activity: z.string() }), (call, { activity }) => call.progress(activity));
    this.#route('context', z.object({}), (call) => call.say('I have what you sent in the chat.'));
    this.#route('approval', z.object({ approvalId, prompt: z.string() }), (call, approval) =>
      call.dialogue.openApproval(approval.approvalId, approval.prompt),
    );
    this.#route('approval-resolved', z.object({ approvalId }), (call, approval) =>
      call.dialogue.closeApproval(approval.approvalId),
    );
  }

  /** Why no call can be made, if none can. */
  get problem(): string | undefined {
    return this.#provider ? undefined : NO_PROVIDER;
  }

  /** Starts a call that `from` is making. Rejects, with words for the caller, if the host does not take it. */
  async answer(line: Line, from: string): Promise<Call> {
    const host = new CallHost(this.#connection);
    const { accept, reason } = await host.incoming({ from, voiceReady: !this.problem, voiceProblem: this.problem });
    if (!accept) throw new Error(this.problem ?? reason ?? 'The call was not accepted.');
    return this.#start(host, line, "I'm listening.");
  }

  /** Starts a call that the plugin placed and the owner has picked up. */
  async connect(line: Line, reason: string): Promise<Call> {
    const host = new CallHost(this.#connection);
    await host.briefing();
    return this.#start(host, line, `Hello. I'm calling about this: ${reason}`, reason);
  }

  #start(host: CallHost, line: Line, greeting: string, reason?: string): Call {
    if (!this.#provider) throw new Error(NO_PROVIDER);
    const call = new Call(host, this.#provider, line, reason);
    this.#calls = [...this.#calls.filter(({ isOver }) => !isOver), call];
    void call.say(greeting);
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
