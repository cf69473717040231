import { BYTES_PER_MS, isLoud, PAUSE_MS } from '../audio.js';

const FRAME_MS = 20;
const FRAME_BYTES = FRAME_MS * BYTES_PER_MS;
/** Kept from before the first loud frame, since words begin softly. */
const LEAD_IN_MS = 300;
/** Less than this is a click or a knock. Transcribers invent words for those. */
const MIN_SPEECH_MS = 120;
const MAX_UTTERANCE_MS = 60_000;

/** Cuts a microphone's stream at the pauses. It counts time in samples, so late or bunched chunks change nothing. */
export class Utterances {
  #rest: Buffer = Buffer.alloc(0);
  #frames: Buffer[] = [];
  #speechMs = 0;
  #pauseMs = 0;

  get isMidSpeech(): boolean {
    return this.#speechMs > 0;
  }

  /** Takes a chunk of any length, and returns the utterances that it completes. */
  push(pcm: Buffer): Buffer[] {
    const complete: Buffer[] = [];
    this.#rest = Buffer.concat([this.#rest, pcm]);
    for (; this.#rest.length >= FRAME_BYTES; this.#rest = this.#rest.subarray(FRAME_BYTES)) {
      this.#add(this.#rest.subarray(0, FRAME_BYTES));
      if (this.#pauseMs < PAUSE_MS && this.#frames.length * FRAME_MS < MAX_UTTERANCE_MS) continue;
      if (this.#speechMs >= MIN_SPEECH_MS) complete.push(Buffer.concat(this.#frames));
      this.#forget();
    }
    return complete;
  }

  #add(frame: Buffer): void {
    this.#frames.push(frame);
    if (isLoud(frame)) {
      this.#speechMs += FRAME_MS;
      this.#pauseMs = 0;
    } else if (this.isMidSpeech) this.#pauseMs += FRAME_MS;
    else if (this.#frames.length * FRAME_MS > LEAD_IN_MS) this.#frames.shift();
  }

  #forget(): void {
    this.#frames = [];
    this.#speechMs = 0;
    this.#pauseMs = 0;
  }
}
