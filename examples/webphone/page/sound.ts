import { SAMPLE_RATE } from '../src/protocol.js';

/** Speech starts this late, so that a chunk that is delayed on its way leaves no gap. */
const JITTER_SECONDS = 0.1;

export function openMicrophone(): Promise<MediaStream> {
  return navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, echoCancellation: true } }).catch((cause) => {
    throw new Error('The microphone could not be opened. Allow it for this page, and try again.', { cause });
  });
}

export function release(microphone: MediaStream): void {
  for (const track of microphone.getTracks()) track.stop();
}

/** The microphone and loudspeaker of one call. */
export class Headset {
  readonly #context = new AudioContext({ sampleRate: SAMPLE_RATE });
  #microphone: MediaStream | undefined;
  /** The chunks of speech that have yet to end, in order. */
  readonly #queued = new Set<AudioBufferSourceNode>();
  #queuedUntil = 0;
  #onPlayed: (() => void) | undefined;
  #isClosed = false;

  async listen(onSound: (pcm: ArrayBuffer) => void): Promise<void> {
    await this.#context.audioWorklet.addModule('/microphone-worklet.js');
    this.#microphone = await openMicrophone();
    if (this.#isClosed) return release(this.#microphone);
    const worklet = new AudioWorkletNode(this.#context, 'microphone', { numberOfOutputs: 0 });
    worklet.port.onmessage = ({ data }) => onSound(data);
    this.#context.createMediaStreamSource(this.#microphone).connect(worklet);
  }

  /** Plays it after the chunks before it. */
  play(pcm: ArrayBuffer): void {
    const samples = Float32Array.from(new Int16Array(pcm, 0, pcm.byteLength >> 1), (sample) => sample / 0x8000);
    if (samples.length === 0) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.onended = () => {
      if (this.#queued.delete(source) && this.#onPlayed) this.whenPlayed(this.#onPlayed);
    };
    source.connect(this.#context.destination);
    const now = this.#context.currentTime;
    if (this.#queuedUntil <= now) this.#queuedUntil = now + JITTER_SECONDS;
    source.start(this.#queuedUntil);
    this.#queuedUntil += buffer.duration;
    this.#queued.add(source);
  }

  whenPlayed(onPlayed: () => void): void {
    this.#onPlayed = this.#queued.size > 0 ? onPlayed : undefined;
    if (this.#queued.size === 0) onPlayed();
  }

  stopPlaying(): void {
    for (const source of this.#queued) source.stop();
    this.#queued.clear();
    this.#queuedUntil = 0;
    this.#onPlayed = undefined;
  }

  /** Rings for a minute, or until closed. A browser keeps a page silent until the owner has touched it once. */
  ring(): void {
    for (let second = 0; second < 60; second += 3) {
      const tone = new OscillatorNode(this.#context, { frequency: 440 });
      tone.connect(new GainNode(this.#context, { gain: 0.15 })).connect(this.#context.destination);
      tone.start(second);
      tone.stop(second + 1);
    }
  }

  close(): void {
    this.#isClosed = true;
    if (this.#microphone) release(this.#microphone);
    void this.#context.close();
  }
}
