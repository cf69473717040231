import { ECHO_MS } from '../audio.js';
import { sleep } from '../deadline.js';
import type { Engine, EngineContext } from '../engine.js';
import { Playback } from '../line.js';
import type { AudioEndpoints } from './endpoints.js';
import { Utterances } from './utterances.js';

/** Whole words up to the 4,096 characters that the provider takes at once, and fewer so that speech starts sooner. */
const SPEECH_PIECE = /[^]{1,600}$|[^]{1,600}[.!?]\s|[^]{1,600}\s|[^]{1,600}/gu;

/** For a server with no Realtime API. It does not listen while it speaks, so it never hears its own voice. */
export class TurnTakingEngine implements Engine {
  readonly #endpoints: AudioEndpoints;
  readonly #context: EngineContext;
  #utterances = new Utterances();
  #isSpeaking = false;

  constructor(endpoints: AudioEndpoints, context: EngineContext) {
    this.#endpoints = endpoints;
    this.#context = context;
  }

  get isOwnerSpeaking(): boolean {
    return this.#utterances.isMidSpeech;
  }

  hear(pcm: Buffer): void {
    if (this.#isSpeaking) return;
    for (const recording of this.#utterances.push(pcm)) {
      this.#context.onUtterance({ words: this.#endpoints.transcribe(recording, this.#context.over), isClear: true });
    }
  }

  /** Drops the utterance under way. */
  skip(): void {
    this.#utterances = new Utterances();
  }

  async speak(text: string, cutOff: AbortSignal): Promise<string | undefined> {
    this.#isSpeaking = true;
    this.skip();
    for (const piece of text.trim().match(SPEECH_PIECE) ?? []) {
      const playback = new Playback(this.#context.line, cutOff);
      playback.write(await this.#endpoints.speak(piece, this.#context.over));
      if (!(await playback.finish())) break;
    }
    await sleep(ECHO_MS);
    this.#isSpeaking = false;
    return cutOff.aborted ? undefined : text;
  }
}
