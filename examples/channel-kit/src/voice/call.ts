import { messageOf } from '../errors.js';
import type { CallHost, Ending } from './call-host.js';
import { sleep } from './deadline.js';
import { Dialogue } from './dialogue.js';
import type { Engine, StartEngine, Utterance } from './engine.js';
import type { CallView, Line } from './line.js';
import type { ToolCall } from './realtime/tools.js';
import { SpeechQueue } from './speech-queue.js';
import { intentOf } from './words.js';

/** How long speech waits for the owner to finish a sentence. */
const COURTESY_MS = 10_000;
const QUIET_BEFORE_PROGRESS_MS = 8000;

/** One call. It joins the owner's line, the provider's engine and the dialogue, and keeps the transcript. */
export class Call {
  readonly dialogue: Dialogue;
  readonly #host: CallHost;
  readonly #engine: Engine;
  readonly #line: Line;
  readonly #reason: string | undefined;
  readonly #transcript: Ending['transcript'] = [];
  readonly #over = new AbortController();
  readonly #startedAt = Date.now();
  readonly #speech = new SpeechQueue({
    waitForOwner: () => this.#waitForOwner(),
    onChange: () => this.#show({}),
    onFailure: (error) => this.#fail(error),
  });
  #view = { muted: false, caption: '' };
  #lastWordsAt = Date.now();
  #hearing = Promise.resolve();
  #halfSample = Buffer.alloc(0);
  /** The voice model's reply that has yet to start. One is enough for all that it has not answered. */
  #nextReply: { mayUseTools: boolean } | undefined;

  /** `reason` says why the call was placed. An incoming call has none. */
  constructor(host: CallHost, startEngine: StartEngine, line: Line, reason?: string) {
    this.#host = host;
    this.#line = line;
    this.#reason = reason;
    this.#engine = startEngine({
      line,
      over: this.#over.signal,
      onSpeechStarted: () => this.#speech.pause(),
      onUtterance: (utterance) => this.#onUtterance(utterance),
      onReply: (text) => text && this.#record('mercury', text),
      onToolCall: (call) => this.#onToolCall(call),
      onFailure: (error) => this.#fail(error),
    });
    const speaker = {
      hasVoiceModel: this.#engine.model !== undefined,
      say: (text: string, isWanted?: () => boolean) => this.say(text, isWanted),
      reply: (to: 'owner' | 'tool') => this.#reply(to === 'owner'),
      mute: () => this.mute(true),
      hangUp: () => this.end(),
      refresh: () => {
        this.#speech.pauseIfUnwanted();
        this.#show({});
      },
    };
    this.dialogue = new Dialogue(host, speaker, reason);
  }

  get id(): string {
    return this.#host.callId;
  }

  get isOver(): boolean {
    return this.#over.signal.aborted;
  }

  get isMuted(): boolean {
    return this.#view.muted;
  }

  /** Takes the microphone's PCM, in chunks of any length. */
  hear(chunk: Buffer): void {
    const bytes = Buffer.concat([this.#halfSample, chunk]);
    const pcm = bytes.subarray(0, bytes.length - (bytes.length % 2));
    this.#halfSample = bytes.subarray(pcm.length);
    if (this.isOver) return;
    if (this.isMuted) this.#engine.skip(pcm);
    else this.#engine.hear(pcm);
  }

  /** Resolves to what the owner heard, or to `undefined` if that was not all of it. A failure ends the call. */
  say(text: string, isWanted = (): boolean => true): Promise<string | undefined> {
    const speak = (cutOff: AbortSignal): Promise<string | undefined> => {
      this.#record('mercury', text);
      return this.#engine.speak(text, cutOff).finally(() => (this.#lastWordsAt = Date.now()));
    };
    return this.#speech.add(speak, () => !this.isOver && text.trim() !== '' && isWanted());
  }

  progress(activity: string): void {
    if (Date.now() - this.#lastWordsAt < QUIET_BEFORE_PROGRESS_MS) return this.#show({ caption: activity });
    this.#lastWordsAt = Date.now();
    void this.say(activity, () => this.dialogue.isWorking && !this.dialogue.approvals.isAnyOpen);
  }

  /** Something has happened in the chat. */
  context(text: string): void {
    this.#engine.model?.note(text);
    this.dialogue.tell('I have what you sent in the chat.');
  }

  /** Cuts off what is being said. */
  interrupt(): void {
    this.#speech.pause();
    this.#speech.drop();
  }

  /** While muted, no sound goes to the provider. */
  mute(muted: boolean): void {
    if (muted) this.#engine.skip(Buffer.alloc(0));
    this.#show({ muted });
  }

  end(outcome: Ending['outcome'] = 'completed'): void {
    if (this.isOver) return;
    this.#over.abort();
    this.interrupt();
    this.dialogue.approvals.closeAll();
    this.#line.close(outcome);
    this.#host.ended({
      direction: this.#reason === undefined ? 'incoming' : 'outgoing',
      outcome,
      durationSec: Math.round((Date.now() - this.#startedAt) / 1000),
      transcript: this.#transcript,
      reason: this.#reason,
    });
  }

  #onUtterance({ words: transcribed, isClear }: Utterance): void {
    const answering = this.dialogue.approvals.answering(isClear);
    // Transcripts may arrive in any order, and are acted on in the order in which they were spoken.
    this.#hearing = Promise.all([transcribed, this.#hearing]).then(
      ([words]) => {
        if (words.trim()) this.#speech.drop();
        if (this.isOver || intentOf(words).kind === 'noise') return;
        this.#record('owner', words.trim());
        // Not awaited, so that "stop" is heard while a question is being worked on.
        void this.dialogue.hear(words.trim(), answering);
      },
      (error) => this.#fail(error),
    );
  }

  #onToolCall(call: ToolCall): void {
    // Repeating this reply after noise would call its tools again.
    this.#speech.drop();
    if (call.request?.name === 'ask_mercury')
      this.#transcript.push({ role: 'ask_mercury', text: call.request.question });
    void this.dialogue.runTool(call);
  }

  #reply(mayUseTools: boolean): void {
    const { model } = this.#engine;
    if (!model) return;
    if (this.#nextReply) return void (this.#nextReply.mayUseTools ||= mayUseTools);
    const reply = { mayUseTools };
    this.#nextReply = reply;
    const speak = (cutOff: AbortSignal): Promise<string | undefined> => {
      if (this.#nextReply === reply) this.#nextReply = undefined;
      return model.reply(reply.mayUseTools, cutOff);
    };
    void this.#speech.add(speak, () => !this.isOver);
  }

  async #waitForOwner(): Promise<void> {
    const patientUntil = Date.now() + COURTESY_MS;
    await this.#hearing;
    while (this.#engine.isOwnerSpeaking && !this.isOver && Date.now() < patientUntil) {
      await sleep(50);
      await this.#hearing;
    }
  }

  #fail(error: unknown): void {
    this.end(`failed: ${messageOf(error)}`);
  }

  #record(role: 'owner' | 'mercury', text: string): void {
    this.#transcript.push({ role, text });
    this.#lastWordsAt = Date.now();
    this.#show({ caption: text });
  }

  #show(change: Partial<CallView>): void {
    this.#view = { ...this.#view, ...change };
    if (this.isOver) return;
    this.#line.show({ ...this.#view, speaking: this.#speech.isSpeaking, working: this.dialogue.isWorking });
  }
}
