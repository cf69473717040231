/** Noise can cut a speech off, and it is then said again. In a noisy room that must have an end. */
const MAX_ATTEMPTS = 2;

/** Resolves to what was said, or to `undefined` if it was cut off. */
type Speech = (cutOff: AbortSignal) => Promise<string | undefined>;

interface Options {
  /** Resolves when the owner has finished speaking, and their words have been read. */
  waitForOwner(): Promise<void>;
  onChange(): void;
  onFailure(error: unknown): void;
}

/** Lets a call say one thing at a time, and never over the owner. */
export class SpeechQueue {
  readonly #options: Options;
  #last: Promise<unknown> = Promise.resolve();
  #current: { cutOff: AbortController; isWanted(): boolean } | undefined;
  #mayRepeat = false;

  constructor(options: Options) {
    this.#options = options;
  }

  get isSpeaking(): boolean {
    return this.#current !== undefined;
  }

  /** Resolves as `speech` does, or to `undefined` if `isWanted` is false when its turn comes. Never rejects. */
  add(speech: Speech, isWanted: () => boolean): Promise<string | undefined> {
    const said = this.#last
      .then(() => this.#run(speech, isWanted))
      .catch((error) => {
        this.#options.onFailure(error);
        return undefined;
      });
    this.#last = said;
    return said;
  }

  /** Cuts off the speech under way. It is said again unless `drop` follows. */
  pause(): void {
    this.#current?.cutOff.abort();
  }

  /** The latest speech will not be said again, if it is or was cut off. */
  drop(): void {
    this.#mayRepeat = false;
  }

  pauseIfUnwanted(): void {
    if (this.#current?.isWanted() === false) this.pause();
  }

  async #run(speech: Speech, isWanted: () => boolean): Promise<string | undefined> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      await this.#options.waitForOwner();
      if (!isWanted() || (attempt > 1 && !this.#mayRepeat)) break;
      const cutOff = new AbortController();
      this.#current = { cutOff, isWanted };
      this.#mayRepeat = true;
      this.#options.onChange();
      const said = await speech(cutOff.signal);
      this.#current = undefined;
      this.#options.onChange();
      if (said !== undefined) return said;
    }
    return undefined;
  }
}
