/** All sound here is PCM: mono, 16 bits, little-endian, at this rate. It is what the provider's speech comes in. */
export const SAMPLE_RATE = 24_000;
export const BYTES_PER_MS = (SAMPLE_RATE * 2) / 1000;
/** A room goes on sounding for this long after the loudspeaker stops. */
export const ECHO_MS = 250;
/** A pause of this length ends an utterance. A shorter one would part "yes" from "but". */
export const PAUSE_MS = 800;
/** Root mean square, of 32,768: about -36 dBFS, between a quiet room and soft speech. */
const SPEECH_LEVEL = 500;

export function isLoud(pcm: Buffer): boolean {
  let sum = 0;
  for (let offset = 0; offset < pcm.length; offset += 2) sum += pcm.readInt16LE(offset) ** 2;
  return Math.sqrt(sum / (pcm.length / 2)) >= SPEECH_LEVEL;
}

export function toWav(pcm: Buffer): Buffer<ArrayBuffer> {
  const header = Buffer.alloc(44);
  header.write('RIFF', 0);
  header.writeUInt32LE(36 + pcm.length, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16); // Size of the format chunk
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // Channels
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * 2, 28); // Bytes per second
  header.writeUInt16LE(2, 32); // Bytes per sample
  header.writeUInt16LE(16, 34); // Bits per sample
  header.write('data', 36);
  header.writeUInt32LE(pcm.length, 40);
  return Buffer.concat([header, pcm]);
}
