import { BYTES_PER_MS, ECHO_MS, isLoud } from '../audio.js';
import { isPartOf } from '../words.js';

/** How long the microphone must stay quiet during speech, to show that it does not hear the loudspeaker. */
const PROOF_MS = 500;

/**
 * Keeps a call from interrupting itself on a line that does not cancel echo. The microphone is shut while the call
 * speaks, until it has stayed quiet through one whole speech, as it does with headphones.
 */
export class EchoGuard {
  #echo: 'cancelled' | 'possible' | 'absent' | 'heard';
  #isPlaying = false;
  #spoken = '';
  #quietMs = 0;
  #wasLoud = false;
  #sinceStopMs = Infinity;

  constructor(lineCancelsEcho: boolean) {
    this.#echo = lineCancelsEcho ? 'cancelled' : 'possible';
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** Call it for each piece of speech, with its words where they are known. */
  play(words = ''): void {
    if (!this.#isPlaying) [this.#spoken, this.#quietMs, this.#wasLoud] = ['', 0, false];
    this.#isPlaying = true;
    this.#spoken += words;
  }

  stop(): void {
    if (this.#echo === 'possible' && !this.#wasLoud && this.#quietMs >= PROOF_MS) this.#echo = 'absent';
    this.#isPlaying = false;
    this.#sinceStopMs = 0;
  }

  /** Whether this chunk from the microphone may be listened to. */
  admits(pcm: Buffer): boolean {
    if (this.#echo === 'cancelled' || this.#echo === 'absent') return true;
    const ms = pcm.length / BYTES_PER_MS;
    if (!this.#isPlaying) return (this.#sinceStopMs += ms) > ECHO_MS;
    if (isLoud(pcm)) this.#wasLoud = true;
    else this.#quietMs += ms;
    return false;
  }

  /** Whether words that overlapped the speech are its echo, as when headphones are unplugged. That is remembered. */
  detectIn(words: string): boolean {
    const isEcho = this.#echo === 'absent' && isPartOf(words, this.#spoken);
    if (isEcho) this.#echo = 'heard';
    return isEcho;
  }
}
