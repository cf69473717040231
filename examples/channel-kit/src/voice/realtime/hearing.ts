import { BYTES_PER_MS } from '../audio.js';
import type { EngineContext } from '../engine.js';
import type { EchoGuard } from './echo-guard.js';
import type { Session } from './session.js';

const TRANSCRIPT_TIMEOUT_MS = 15_000;
/** Stands for words that only the voice model heard. It can answer them, and they approve nothing. */
const NOT_TRANSCRIBED = '(not transcribed)';

/**
 * Sends one session the microphone, and reports the utterances that the API finds in it. Times are positions in the
 * sound that was sent, so an event that arrives late cannot make early words look late.
 */
export class Hearing {
  readonly #session: Session;
  readonly #echo: EchoGuard;
  readonly #transcripts = new Map<string, (words: string) => void>();
  #sentMs = 0;
  #speechStartMs: number | undefined;
  /** An utterance that starts before this may hold the call's own voice, or have a part missing. */
  #clearFromMs = 0;

  constructor(session: Session, echo: EchoGuard, context: EngineContext) {
    this.#session = session;
    this.#echo = echo;
    session.on('input_audio_buffer.speech_started', ({ audio_start_ms }) => {
      this.#speechStartMs = audio_start_ms;
      context.onSpeechStarted();
    });
    session.on('input_audio_buffer.committed', ({ item_id }) => {
      const isClear = !echo.isPlaying && (this.#speechStartMs ?? -1) >= this.#clearFromMs;
      this.#speechStartMs = undefined;
      context.onUtterance({ words: this.#wordsOf(item_id, isClear), isClear });
    });
    session.on('conversation.item.input_audio_transcription.completed', ({ item_id, transcript }) =>
      this.#transcripts.get(item_id)?.(transcript),
    );
    session.on('conversation.item.input_audio_transcription.failed', ({ item_id, error }) => {
      console.error(`The provider could not transcribe an utterance: ${error.code ?? error.type}`);
      this.#transcripts.get(item_id)?.(NOT_TRANSCRIBED);
    });
  }

  get isOwnerSpeaking(): boolean {
    return this.#speechStartMs !== undefined;
  }

  hear(pcm: Buffer): void {
    this.#append(this.#echo.admits(pcm) ? pcm : Buffer.alloc(pcm.length));
  }

  /** The API ends an utterance only at a pause, so one that is under way gets silence. */
  skip(pcm: Buffer): void {
    if (this.isOwnerSpeaking) this.#append(Buffer.alloc(pcm.length));
    this.distrustSoFar();
  }

  /** No utterance that holds any of the sound so far will count as clear. */
  distrustSoFar(): void {
    this.#clearFromMs = this.#sentMs;
  }

  #append(pcm: Buffer): void {
    if (!this.#session.isReady || pcm.length === 0) return;
    this.#sentMs += pcm.length / BYTES_PER_MS;
    this.#session.send({ type: 'input_audio_buffer.append', audio: pcm.toString('base64') });
  }

  async #wordsOf(itemId: string, isClear: boolean): Promise<string> {
    const transcript = await new Promise<string>((resolve) => {
      this.#transcripts.set(itemId, resolve);
      setTimeout(resolve, TRANSCRIPT_TIMEOUT_MS, NOT_TRANSCRIBED).unref();
    });
    this.#transcripts.delete(itemId);
    if (transcript.trim() && (isClear || !this.#echo.detectIn(transcript))) return transcript;
    // The model would answer it with the next utterance.
    this.#session.send({ type: 'conversation.item.delete', item_id: itemId });
    return '';
  }
}
