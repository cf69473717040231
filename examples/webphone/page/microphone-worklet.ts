/** Runs on the audio thread, and posts the microphone's sound as 16-bit PCM. */

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

const CHUNK_SAMPLES = 2400;

registerProcessor(
  'microphone',
  class extends AudioWorkletProcessor {
    readonly #chunk = new Int16Array(CHUNK_SAMPLES);
    #filled = 0;

    process(inputs: Float32Array[][]): boolean {
      for (const sample of inputs[0]?.[0] ?? []) {
        this.#chunk[this.#filled] = Math.max(-1, Math.min(1, sample)) * 0x7fff;
        this.#filled = (this.#filled + 1) % CHUNK_SAMPLES;
        if (this.#filled === 0) this.port.postMessage(this.#chunk.buffer);
      }
      return true;
    }
  },
);
