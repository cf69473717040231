import { z } from 'zod';
import { toWav } from './audio.js';
import { withDeadline } from './deadline.js';

const TIMEOUT_MS = 60_000;

/** The settings that a plugin with calls declares in its manifest. */
export const voiceSettings = z.object({ transcriptionModel: z.string(), speechModel: z.string(), voice: z.string() });
export type VoiceSettings = z.output<typeof voiceSettings>;

export interface Provider {
  transcribe(pcm: Buffer, signal: AbortSignal): Promise<string>;
  speak(text: string, signal: AbortSignal): Promise<Buffer>;
}

/** The audio endpoints of the owner's OpenAI or compatible provider, if the host passed a key for it. */
export function ownersProvider({ transcriptionModel, speechModel, voice }: VoiceSettings): Provider | undefined {
  const apiKey = process.env.MERCURY_PROVIDER_OPENAI_API_KEY;
  const baseUrl = process.env.MERCURY_PROVIDER_OPENAI_BASE_URL || 'https://api.openai.com/v1';
  if (!apiKey) return undefined;

  async function post(endpoint: string, body: FormData | Blob, signal: AbortSignal): Promise<Response> {
    const response = await fetch(`${baseUrl.replace(/\/$/, '')}/audio/${endpoint}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}` },
      body,
      signal: withDeadline(signal, TIMEOUT_MS),
    }).catch((cause) => {
      throw new Error('The provider could not be reached.', { cause });
    });
    if (response.ok) return response;
    // The body stays out of the message, since it may quote the key.
    await response.body?.cancel();
    if (response.status === 401) throw new Error('The provider refused the key.');
    throw new Error(`The provider answered ${response.status} for audio/${endpoint}.`);
  }

  return {
    async transcribe(pcm, signal) {
      const form = new FormData();
      form.set('model', transcriptionModel);
      form.set('file', new Blob([toWav(pcm)], { type: 'audio/wav' }), 'speech.wav');
      const response = await post('transcriptions', form, signal);
      return z.object({ text: z.string() }).parse(await response.json()).text;
    },
    async speak(input, signal) {
      const json = JSON.stringify({ model: speechModel, voice, input, response_format: 'pcm' });
      const response = await post('speech', new Blob([json], { type: 'application/json' }), signal);
      return Buffer.from(await response.arrayBuffer());
    },
  };
}
