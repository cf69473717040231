import { SAMPLE_RATE } from '../src/protocol.js';

export function openMicrophone(): Promise<MediaStream> {
  return navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }).catch((cause) => {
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
  #isClosed = false;

  async listen(onSound: (pcm: ArrayBuffer) => void): Promise<void> {
    await this.#context.audioWorklet.addModule('/microphone-worklet.js');
    this.#microphone = await openMicrophone();
    if (this.#isClosed) return release(this.#microphone);
    const worklet = new AudioWorkletNode(this.#context, 'microphone', { numberOfOutputs: 0 });
    worklet.port.onmessage = ({ data }) => onSound(data);
    this.#context.createMediaStreamSource(this.#microphone).connect(worklet);
  }

  play(pcm: ArrayBuffer, onPlayed: () => void): void {
    const samples = Float32Array.from(new Int16Array(pcm, 0, pcm.byteLength >> 1), (sample) => sample / 0x8000);
    if (samples.length === 0) return onPlayed();
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.onended = onPlayed;
    source.connect(this.#context.destination);
    source.start();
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
