import { BYTES_PER_MS } from './audio.js';

const FRAME_MS = 20;
const FRAME_BYTES = FRAME_MS * BYTES_PER_MS;
/** Root mean square, of 32,768: about -36 dBFS, between a quiet room and soft speech. */
const SPEECH_LEVEL = 500;
/** Kept from before the first loud frame, since words begin softly. */
const LEAD_IN_MS = 300;
const PAUSE_MS = 800;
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

  /** Drops the utterance under way and this chunk, yet keeps its place: a chunk may end inside a sample. */
  skip(pcm: Buffer): void {
    const bytes = Buffer.concat([this.#rest, pcm]);
    this.#rest = bytes.subarray(bytes.length - (bytes.length % 2));
    this.#forget();
  }

  #add(frame: Buffer): void {
    this.#frames.push(frame);
    if (levelOf(frame) >= SPEECH_LEVEL) {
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

function levelOf(frame: Buffer): number {
  let sum = 0;
  for (let offset = 0; offset < frame.length; offset += 2) sum += frame.readInt16LE(offset) ** 2;
  return Math.sqrt(sum / (frame.length / 2));
}
