import { messageOf } from '../errors.js';
import type { CallHost } from './call-host.js';
import { intentOf, verdictOf } from './words.js';

/** What a dialogue does with its call. */
export interface Speaker {
  /** Resolves when the owner has heard all of it. It is left unsaid if `isWanted` is false when its turn comes. */
  say(text: string, isWanted?: () => boolean): Promise<void>;
  mute(): void;
  hangUp(): void;
  /** `isWorking` has changed. */
  refresh(): void;
}

export interface Approval {
  id: string;
  prompt: string;
  wasSpoken: boolean;
}

/** Decides what each thing that the owner says means: an answer to an approval, an order, or a question for the agent. */
export class Dialogue {
  readonly #host: CallHost;
  readonly #speaker: Speaker;
  /** Open ones, oldest first. Only the first is put to the owner. */
  #approvals: Approval[] = [];
  /** The latest question, until it is answered. */
  #turn: symbol | undefined;
  /** A call-back whose time the host has asked about. */
  #unplaced: { topic?: string } | undefined;
  /** Goes before the first question, since the agent does not hear the greeting. */
  #background: string;

  constructor(host: CallHost, speaker: Speaker, reason?: string) {
    this.#host = host;
    this.#speaker = speaker;
    this.#background = reason ? `(You called me about this: ${reason})\n` : '';
  }

  get isWorking(): boolean {
    return this.#turn !== undefined;
  }

  /** The approval that words spoken now would answer. */
  get awaited(): Approval | undefined {
    return this.#approvals[0]?.wasSpoken ? this.#approvals[0] : undefined;
  }

  /** `answering` is what `awaited` was when the words were spoken, which is some time before they are transcribed. */
  async hear(words: string, answering: Approval | undefined): Promise<void> {
    const intent = intentOf(words);
    const unplaced = this.#unplaced;
    this.#unplaced = undefined;
    try {
      if (intent.kind === 'goodbye') return await this.#goodbye();
      if (intent.kind === 'stop') return await this.#stop();
      if (intent.kind === 'mute') return this.#speaker.mute();
      if (answering) return await this.#answer(answering, words);
      // An early or late yes must not become a question, which would replace the turn that is running.
      if (this.#approvals.length > 0 || (this.isWorking && verdictOf(words) !== 'unclear')) return;
      if (intent.kind === 'call-back') return await this.#schedule(intent.when, intent.topic);
      const retry = unplaced && (await this.#host.schedule(words, unplaced.topic));
      await (retry?.ok ? this.#speaker.say(retry.text) : this.#ask(words));
    } catch (error) {
      console.error(messageOf(error));
      await this.#speaker.say('Sorry, that did not work. Please try again.');
    }
  }

  openApproval(id: string, prompt: string): void {
    const question = /yes or no\W*$/i.test(prompt) ? prompt : `${prompt} Please answer yes or no.`;
    this.#approvals.push({ id, prompt: question, wasSpoken: false });
    if (this.#approvals.length === 1) void this.#putApproval();
  }

  closeApproval(id: string): void {
    const [first] = this.#approvals;
    this.#approvals = this.#approvals.filter((approval) => approval.id !== id);
    if (this.#approvals[0] !== first) void this.#putApproval();
  }

  async #putApproval(): Promise<void> {
    const [approval] = this.#approvals;
    if (!approval) return;
    await this.#speaker.say(approval.prompt, () => this.#approvals.includes(approval));
    approval.wasSpoken = true;
  }

  async #answer(approval: Approval, words: string): Promise<void> {
    const isOpen = (): boolean => this.#approvals.includes(approval);
    const verdict = verdictOf(words, approval.prompt);
    if (!isOpen() || verdict === 'echo') return;
    if (verdict === 'unclear') return this.#speaker.say(`I need a plain answer. ${approval.prompt}`, isOpen);
    this.closeApproval(approval.id);
    await this.#host.approve(approval.id, verdict === 'yes');
  }

  async #ask(words: string): Promise<void> {
    const turn = Symbol();
    const question = this.#background + words;
    this.#background = '';
    this.#setTurn(turn);
    try {
      const answer = await this.#host.ask(question);
      // The host settles a question that was replaced or stopped with a placeholder.
      if (this.#turn === turn) void this.#speaker.say(answer);
    } finally {
      if (this.#turn === turn) this.#setTurn(undefined);
    }
  }

  async #schedule(when: string, topic?: string): Promise<void> {
    const { ok, text } = await this.#host.schedule(when, topic);
    if (!ok) this.#unplaced = { topic };
    await this.#speaker.say(text);
  }

  async #stop(): Promise<void> {
    await this.#speaker.say((await this.#stopWork()) ? 'Stopped.' : 'Nothing is running.');
  }

  async #goodbye(): Promise<void> {
    await this.#stopWork();
    await this.#speaker.say('Goodbye.');
    this.#speaker.hangUp();
  }

  #stopWork(): Promise<boolean> {
    this.#approvals = [];
    this.#setTurn(undefined);
    return this.#host.stop();
  }

  #setTurn(turn: symbol | undefined): void {
    this.#turn = turn;
    this.#speaker.refresh();
  }
}
