import { messageOf } from '../errors.js';
import { type Answering, Approvals } from './approvals.js';
import type { CallHost } from './call-host.js';
import type { ToolCall } from './realtime/tools.js';
import { intentOf, verdictOf } from './words.js';

/** What a dialogue does with its call. */
export interface Speaker {
  readonly hasVoiceModel: boolean;
  /** Resolves to what the owner heard. `undefined` if it was cut off, or `isWanted` turned false. Never rejects. */
  say(text: string, isWanted?: () => boolean): Promise<string | undefined>;
  /** Has the voice model speak in its own words. It gets its tools only to answer the owner, and not a tool's result. */
  reply(to: 'owner' | 'tool'): void;
  mute(): void;
  hangUp(): void;
  /** `isWorking`, or what an `isWanted` gives, may have changed. */
  refresh(): void;
}

/**
 * Decides what each thing that the owner says means: an answer to an approval, an order, or a question. A question goes
 * to the voice model if there is one, and otherwise straight to the agent.
 */
export class Dialogue {
  readonly approvals: Approvals;
  readonly #host: CallHost;
  readonly #speaker: Speaker;
  /** The latest question, until it is answered. */
  #turn: symbol | undefined;
  /** A call-back whose time the host has asked about. */
  #unplaced: { topic?: string } | undefined;
  /** Goes before the first question, since the agent does not hear the greeting. */
  #background: string;

  constructor(host: CallHost, speaker: Speaker, reason?: string) {
    this.approvals = new Approvals(host, speaker);
    this.#host = host;
    this.#speaker = speaker;
    this.#background = reason ? `(You called me about this: ${reason})\n` : '';
  }

  get isWorking(): boolean {
    return this.#turn !== undefined;
  }

  /** Takes the owner's transcribed words. Never rejects. */
  async hear(words: string, answering: Answering | undefined): Promise<void> {
    await this.#actOn(words, answering).catch((error) => this.#apologise(error));
  }

  /** Does what the voice model asks for. Never rejects. */
  async runTool(call: ToolCall): Promise<void> {
    await this.#runTool(call).catch((error) => {
      call.answer('It failed.');
      this.#apologise(error);
    });
  }

  /** Says `text` as soon as no approval is open. */
  tell(text: string): void {
    this.approvals.whenNoneOpen(() => void this.#speaker.say(text));
  }

  async #actOn(words: string, answering: Answering | undefined): Promise<void> {
    const intent = intentOf(words);
    const unplaced = this.#unplaced;
    this.#unplaced = undefined;
    if (intent.kind === 'goodbye') return this.#goodbye();
    if (intent.kind === 'stop') return this.#stop();
    if (intent.kind === 'mute') return this.#speaker.mute();
    if (answering) return this.approvals.answer(answering, words);
    // An early or late yes must not become a question, which would replace the turn that is running.
    if (this.approvals.isAnyOpen || (this.isWorking && verdictOf(words) !== 'unclear')) return;
    if (intent.kind === 'call-back') return this.tell(await this.#schedule(intent.when, intent.topic));
    const retry = unplaced && (await this.#host.schedule(words, unplaced.topic));
    if (retry?.ok) return this.tell(retry.text);
    if (this.#speaker.hasVoiceModel) return this.#reply('owner');
    const answer = await this.#ask(words);
    if (answer !== undefined) this.tell(answer);
  }

  async #runTool({ request, answer }: ToolCall): Promise<void> {
    switch (request?.name) {
      case 'ask_mercury': {
        const result = await this.#ask(request.question);
        answer(result ?? 'It was stopped or replaced. Say nothing about it.');
        return result === undefined ? undefined : this.#reply('tool');
      }
      case 'plan_call': {
        const readBack = await this.#schedule(request.when, request.topic ?? undefined);
        answer(readBack);
        return this.tell(readBack);
      }
      case 'stop_work':
        await this.#stop();
        return answer('Done.');
      case 'end_call':
        return this.#goodbye();
      case undefined:
        throw new Error('The voice model made a tool call that could not be read.');
    }
  }

  #reply(to: 'owner' | 'tool'): void {
    this.approvals.whenNoneOpen(() => this.#speaker.reply(to));
  }

  /** `undefined` if the question was replaced or stopped, which the host settles with a placeholder. */
  async #ask(words: string): Promise<string | undefined> {
    const turn = Symbol();
    const question = this.#background + words;
    this.#background = '';
    this.#setTurn(turn);
    try {
      const answer = await this.#host.ask(question);
      return this.#turn === turn ? answer : undefined;
    } finally {
      if (this.#turn === turn) this.#setTurn(undefined);
    }
  }

  /** Resolves to the host's read-back of the time, or its question about it. */
  async #schedule(when: string, topic?: string): Promise<string> {
    const { ok, text } = await this.#host.schedule(when, topic);
    if (!ok) this.#unplaced = { topic };
    return text;
  }

  async #stop(): Promise<void> {
    this.tell((await this.#stopWork()) ? 'Stopped.' : 'Nothing is running.');
  }

  async #goodbye(): Promise<void> {
    await this.#stopWork();
    await this.#speaker.say('Goodbye.');
    this.#speaker.hangUp();
  }

  #stopWork(): Promise<boolean> {
    this.approvals.closeAll();
    this.#setTurn(undefined);
    return this.#host.stop();
  }

  #setTurn(turn: symbol | undefined): void {
    this.#turn = turn;
    this.#speaker.refresh();
  }

  #apologise(error: unknown): void {
    console.error(messageOf(error));
    this.tell('Sorry, that did not work. Please try again.');
  }
}
