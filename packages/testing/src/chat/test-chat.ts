import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ChannelInfo, ChannelState, ChannelStatus } from '@plugyard/channel-bridge';
import { isJsonObject, type JsonObject, PlugyardError, type RpcHandler, type ToolResult } from '@plugyard/core';
import { TestChannel, type TestChannelOptions } from './channel.js';
import type { AgentScript } from './scripted-agent.js';
import { standInPeer } from './wire.js';

/** What has come of it since the last exchange. */
export interface Exchange {
  /** The messages that the channel took, in its own formatting. */
  replies: string[];
  /** The names of the files that it took. */
  files: string[];
  /** The answers and approval prompts on the test's call. */
  spoken: string[];
  /** Of the agent's tool. */
  result?: ToolResult;
}

const POLL_MS = 5;
const CHANNEL_TIMEOUT_MS = 10_000;
const WORK_TIMEOUT_MS = 300_000;

/** The owner's chat and phone. Each method resolves when the host has finished, or waits for the owner. */
export class TestChat {
  readonly #channel: TestChannel;
  readonly #signal: AbortSignal | undefined;
  readonly #calls: RpcHandler;
  readonly #spoken: string[] = [];
  #call: { callId: string; transcript: JsonObject[]; approvalId?: string } | undefined;

  constructor(options: TestChannelOptions, signal: AbortSignal | undefined) {
    this.#channel = new TestChannel(options);
    this.#signal = signal;
    this.#calls = this.#channel.voice.attach(standInPeer((method, params) => this.#onNotice(method, params)));
  }

  /** The owner writes: a slash command, an approval's 1, 2 or 3, or text for the agent to follow `script` on. */
  async send(text: string, script?: AgentScript): Promise<Exchange> {
    const { agent, wire, bridge } = this.#channel;
    await this.status('connected');
    // An update may have changed them.
    await this.#channel.commands.refresh();
    const { owner } = this.#channel;
    const earlier = wire.replies.length + wire.files.length;
    agent.script = script;
    wire.inject('message', { id: randomUUID(), chatId: owner, senderId: owner, text });
    const hasAnswer = (): boolean =>
      wire.replies.length + wire.files.length > earlier || bridge.info().status.state !== 'connected';
    return this.#settle(hasAnswer);
  }

  /** The owner asks on a call, which is placed if none is open. */
  async say(question: string, script?: AgentScript): Promise<Exchange> {
    const { callId, transcript } = this.#call ?? (await this.#dial());
    this.#channel.agent.script = script;
    transcript.push({ role: 'owner', text: question });
    const earlier = this.#spoken.length;
    void this.#request('ask', { callId, question }).then(
      ({ answer }) => this.#speak(answer as string, transcript),
      (error: unknown) => this.#channel.wire.refusals.push(error),
    );
    return this.#settle(() => this.#spoken.length > earlier);
  }

  /** The owner says yes or no to the approval that the call has read out. */
  async confirm(approved: boolean): Promise<Exchange> {
    const { callId = '', approvalId = '' } = this.#call ?? {};
    const { ok } = await this.#request('approve', { callId, approvalId, approved });
    if (!ok) throw new PlugyardError('NOT_FOUND', 'No call is waiting for an approval.');
    this.#call?.transcript.push({ role: 'owner', text: approved ? 'Yes.' : 'No.' });
    return this.#settle();
  }

  /** The summary is among the `replies`, except on a desktop channel. */
  async hangUp(): Promise<Exchange> {
    if (!this.#call) throw new PlugyardError('NOT_FOUND', 'No call is open.');
    const { callId, transcript } = this.#call;
    this.#call = undefined;
    await this.#request('ended', { callId, direction: 'incoming', outcome: 'completed', transcript });
    return this.#settle();
  }

  /** Waits until a message or a call has brought the agent `text`, as one of the plugin's own does. */
  async heard(text: string): Promise<Exchange> {
    const { agent, bridge } = this.#channel;
    const find = (): number => agent.heard.findIndex((words) => words.includes(text));
    await this.#until(
      () => find() >= 0,
      CHANNEL_TIMEOUT_MS,
      () =>
        [
          `The agent did not hear "${text}".`,
          ...bridge.info().drops.map((drop) => `Dropped: ${drop.explanation}`),
        ].join(' '),
    );
    agent.heard.splice(0, find() + 1);
    return this.#settle();
  }

  /** Waits until the channel reports `state`. */
  async status(state: ChannelState): Promise<ChannelStatus & Omit<ChannelInfo, 'status'>> {
    const { bridge } = this.#channel;
    await this.#until(
      () => bridge.info().status.state === state,
      CHANNEL_TIMEOUT_MS,
      () => {
        const { state: actual, detail = '' } = bridge.info().status;
        return `The channel's state is ${actual}, and not ${state}. ${detail}`.trim();
      },
    );
    const { status, ...rest } = bridge.info();
    return { ...status, ...rest };
  }

  /** Starts linking, for a `qr` or, with `phone`, a `pairCode`. */
  pair(phone?: string): Promise<ChannelStatus> {
    return this.#channel.bridge.pair(phone);
  }

  close(): Promise<void> {
    return this.#channel.close();
  }

  async #dial(): Promise<{ callId: string; transcript: JsonObject[] }> {
    const callId = randomUUID();
    const { accept, reason } = await this.#request('incoming', { callId, from: this.#channel.owner, voiceReady: true });
    if (!accept) throw new PlugyardError('NOT_ALLOWED', reason as string);
    this.#call = { callId, transcript: [] };
    return this.#call;
  }

  async #request(method: string, params: JsonObject): Promise<JsonObject> {
    const answer = await this.#calls(`mercury/call/${method}`, params);
    return isJsonObject(answer) ? answer : {};
  }

  #onNotice(method: string, { approvalId, prompt }: JsonObject): void {
    if (method !== 'mercury/call/approval' || !this.#call) return;
    this.#call.approvalId = approvalId as string;
    this.#speak(prompt as string, this.#call.transcript);
  }

  #speak(text: string, transcript: JsonObject[]): void {
    this.#spoken.push(text);
    transcript.push({ role: 'mercury', text });
  }

  /** The bridge would retry a send that the plugin refuses for minutes, so a refusal ends the wait. */
  async #settle(hasAnswer = (): boolean => true): Promise<Exchange> {
    const { wire, agent } = this.#channel;
    await this.#until(
      () => wire.refusals.length > 0 || (hasAnswer() && this.#channel.isIdle),
      WORK_TIMEOUT_MS,
      () => 'No answer came in 5 minutes.',
    );
    const [refusal] = wire.refusals.splice(0);
    if (refusal) throw refusal;
    return {
      replies: wire.replies.splice(0),
      files: wire.files.splice(0),
      spoken: this.#spoken.splice(0),
      result: agent.results.splice(0).at(-1),
    };
  }

  async #until(isDone: () => boolean, timeoutMs: number, explain: () => string): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    do {
      if (performance.now() > deadline) throw new PlugyardError('TIMED_OUT', explain());
      await sleep(POLL_MS, undefined, { signal: this.#signal });
    } while (!isDone());
  }
}
