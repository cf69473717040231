import { messageOf } from '../errors.js';
import { BYTES_PER_MS } from './audio.js';
import type { CallHost, Ending } from './call-host.js';
import { withDeadline } from './deadline.js';
import { Dialogue } from './dialogue.js';
import type { Provider } from './provider.js';
import { Utterances } from './utterances.js';
import { intentOf } from './words.js';

/** A room goes on sounding for a moment after the loudspeaker stops. */
const ECHO_MS = 250;
const PLAYBACK_GRACE_MS = 15_000;
/** How long speech waits for the owner to finish a sentence. */
const COURTESY_MS = 10_000;
const QUIET_BEFORE_PROGRESS_MS = 8000;
/** Whole words up to the 4,096 characters that the provider takes at once, and fewer so that speech starts sooner. */
const SPEECH_PIECE = /[^]{1,600}$|[^]{1,600}[.!?]\s|[^]{1,600}\s|[^]{1,600}/gu;

export interface CallView {
  speaking: boolean;
  working: boolean;
  muted: boolean;
  /** The last thing that was said or reported. */
  caption: string;
}

/** The owner's end of a call: a web page, or a sound card. */
export interface Line {
  /** Resolves when it has been heard, and rejects as soon as `signal` aborts. */
  play(pcm: Buffer, signal: AbortSignal): Promise<void>;
  show(view: CallView): void;
  close(outcome: Ending['outcome']): void;
}

/**
 * Takes turns between the owner's microphone and the provider's voice. It does not listen while it speaks, so its own
 * words can never be taken for the owner's.
 */
export class Call {
  readonly dialogue: Dialogue;
  readonly #host: CallHost;
  readonly #provider: Provider;
  readonly #line: Line;
  readonly #reason: string | undefined;
  readonly #utterances = new Utterances();
  readonly #transcript: Ending['transcript'] = [];
  readonly #over = new AbortController();
  readonly #startedAt = Date.now();
  #view = { speaking: false, muted: false, caption: '' };
  #lastWordsAt = Date.now();
  #hearing = Promise.resolve();
  #speech = Promise.resolve();

  /** `reason` says why the call was placed. An incoming call has none. */
  constructor(host: CallHost, provider: Provider, line: Line, reason?: string) {
    this.#host = host;
    this.#provider = provider;
    this.#line = line;
    this.#reason = reason;
    const speaker = {
      say: (text: string, isWanted?: () => boolean) => this.say(text, isWanted),
      mute: () => this.mute(true),
      hangUp: () => this.end(),
      refresh: () => this.#show({}),
    };
    this.dialogue = new Dialogue(host, speaker, reason);
  }

  get id(): string {
    return this.#host.callId;
  }

  get isOver(): boolean {
    return this.#over.signal.aborted;
  }

  /** Takes the microphone's PCM, in chunks of any length. */
  hear(pcm: Buffer): void {
    if (this.#view.speaking || this.#view.muted) return this.#utterances.skip(pcm);
    for (const utterance of this.#utterances.push(pcm)) {
      const answering = this.dialogue.awaited;
      this.#hearing = this.#after(this.#hearing, async () => {
        const words = (await this.#provider.transcribe(utterance, this.#over.signal)).trim();
        if (intentOf(words).kind === 'noise') return;
        this.#record('owner', words);
        // Not awaited, so that "stop" is heard while a question is being worked on.
        void this.dialogue.hear(words, answering);
      });
    }
  }

  /** Never rejects: a failure ends the call. */
  say(text: string, isWanted = (): boolean => true): Promise<void> {
    this.#speech = this.#after(this.#speech, async () => {
      const patientUntil = Date.now() + COURTESY_MS;
      while (this.#utterances.isMidSpeech && Date.now() < patientUntil) await sleep(50);
      if (text.trim() && isWanted()) await this.#speak(text);
    });
    return this.#speech;
  }

  progress(activity: string): void {
    if (Date.now() - this.#lastWordsAt < QUIET_BEFORE_PROGRESS_MS) return this.#show({ caption: activity });
    this.#lastWordsAt = Date.now();
    void this.say(activity, () => this.dialogue.isWorking);
  }

  /** While muted, no sound goes to the provider. */
  mute(muted: boolean): void {
    this.#utterances.skip(Buffer.alloc(0));
    this.#show({ muted });
  }

  end(outcome: Ending['outcome'] = 'completed'): void {
    if (this.isOver) return;
    this.#over.abort();
    this.#line.close(outcome);
    this.#host.ended({
      direction: this.#reason === undefined ? 'incoming' : 'outgoing',
      outcome,
      durationSec: Math.round((Date.now() - this.#startedAt) / 1000),
      transcript: this.#transcript,
      reason: this.#reason,
    });
  }

  async #speak(text: string): Promise<void> {
    const { signal } = this.#over;
    this.#show({ speaking: true });
    this.#utterances.skip(Buffer.alloc(0));
    this.#record('mercury', text);
    for (const piece of text.trim().match(SPEECH_PIECE) ?? []) {
      const pcm = await this.#provider.speak(piece, signal);
      await this.#line.play(pcm, withDeadline(signal, pcm.length / BYTES_PER_MS + PLAYBACK_GRACE_MS));
    }
    await sleep(ECHO_MS);
    this.#lastWordsAt = Date.now();
    this.#show({ speaking: false });
  }

  async #after(earlier: Promise<void>, step: () => Promise<void>): Promise<void> {
    await earlier;
    if (!this.isOver) await step().catch((error) => this.end(`failed: ${messageOf(error)}`));
  }

  #record(role: 'owner' | 'mercury', text: string): void {
    this.#transcript.push({ role, text });
    this.#lastWordsAt = Date.now();
    this.#show({ caption: text });
  }

  #show(change: Partial<CallView>): void {
    this.#view = { ...this.#view, ...change };
    if (!this.isOver) this.#line.show({ ...this.#view, working: this.dialogue.isWorking });
  }
}

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
