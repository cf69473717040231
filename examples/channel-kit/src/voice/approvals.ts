import type { CallHost } from './call-host.js';
import type { Speaker } from './dialogue.js';
import { isReadingOf, verdictOf } from './words.js';

const MAX_MISREADINGS = 2;

interface Approval {
  id: string;
  question: string;
  /** `heard`: it was played to its end, with no word left out. `unreadable`: the voice model would not do that. */
  state: 'waiting' | 'reading' | 'heard' | 'unreadable';
}

/** The approval that was open when an utterance was spoken. */
export interface Answering {
  approval: Approval;
  /** The utterance began after the whole question was heard. Without that it can refuse, and not approve. */
  mayApprove: boolean;
}

/** Puts the host's approvals to the owner one at a time. This is the only place that sends `approve`. */
export class Approvals {
  readonly #host: CallHost;
  readonly #speaker: Speaker;
  /** Oldest first. */
  #open: Approval[] = [];
  #onAllClosed: (() => void)[] = [];

  constructor(host: CallHost, speaker: Speaker) {
    this.#host = host;
    this.#speaker = speaker;
  }

  get isAnyOpen(): boolean {
    return this.#open.length > 0;
  }

  /** Runs `speak` once none is open. Anything said after the question would make a yes ambiguous. */
  whenNoneOpen(speak: () => void): void {
    if (this.isAnyOpen) this.#onAllClosed.push(speak);
    else speak();
  }

  open(id: string, prompt: string): void {
    const approval: Approval = { id, question: this.#questionOf(prompt), state: 'waiting' };
    if (this.#open.push(approval) === 1) void this.#read(approval);
  }

  close(id: string): void {
    this.#keep(this.#open.filter((approval) => approval.id !== id));
  }

  closeAll(): void {
    this.#keep([]);
  }

  /** Call it as an utterance ends, which is some time before it is transcribed. */
  answering(isClear: boolean): Answering | undefined {
    const [approval] = this.#open;
    return approval && { approval, mayApprove: isClear && approval.state === 'heard' };
  }

  async answer({ approval, mayApprove }: Answering, words: string): Promise<void> {
    const verdict = verdictOf(words, approval.question);
    if (!this.#open.includes(approval) || verdict === 'echo') return;
    if (verdict === 'no' || (verdict === 'yes' && mayApprove)) {
      this.close(approval.id);
      await this.#host.approve(approval.id, verdict === 'yes');
    } else if (approval.state !== 'reading') {
      await this.#read(approval, verdict === 'unclear' ? 'I need a plain answer. ' : 'Once more. ');
    }
  }

  /** Where the owner can interrupt, the question comes last, since people answer as soon as they have heard it. */
  #questionOf(prompt: string): string {
    if (/yes or no\W*$/i.test(prompt)) return prompt;
    return this.#speaker.hasVoiceModel ? `Yes or no: ${prompt}` : `${prompt} Please answer yes or no.`;
  }

  #keep(approvals: Approval[]): void {
    this.#open = approvals;
    this.#speaker.refresh();
    const [next] = approvals;
    if (next?.state === 'waiting') void this.#read(next);
    if (!next) for (const speak of this.#onAllClosed.splice(0)) speak();
  }

  async #read(approval: Approval, leadIn = ''): Promise<void> {
    const isOpen = (): boolean => this.#open.includes(approval);
    approval.state = 'reading';
    for (let misreadings = 0; misreadings < MAX_MISREADINGS; ) {
      const said = await this.#speaker.say(leadIn + approval.question, isOpen);
      if (!isOpen()) return;
      if (said === undefined) continue;
      if (isReadingOf(said, approval.question)) return void (approval.state = 'heard');
      misreadings++;
    }
    approval.state = 'unreadable';
    await this.#speaker.say('I could not read out what needs your approval. Please answer it in writing.', isOpen);
  }
}
