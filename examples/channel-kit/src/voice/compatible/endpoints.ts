import { z } from 'zod';
import { toWav } from '../audio.js';
import { withDeadline } from '../deadline.js';
import { KEY_REFUSED, PROVIDER_TIMEOUT_MS, UNREACHABLE } from '../engine.js';
import type { Provider } from '../provider.js';

export interface AudioEndpoints {
  transcribe(pcm: Buffer, signal: AbortSignal): Promise<string>;
  speak(text: string, signal: AbortSignal): Promise<Buffer>;
}

/** `audio/transcriptions` and `audio/speech`, as compatible servers have them. */
export function audioEndpoints({ baseUrl, apiKey, transcriptionModel, speechModel, voice }: Provider): AudioEndpoints {
  async function post(endpoint: string, body: FormData | Blob, signal: AbortSignal): Promise<Response> {
    const response = await fetch(`${baseUrl}/audio/${endpoint}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}` },
      body,
      signal: withDeadline(signal, PROVIDER_TIMEOUT_MS),
    }).catch((cause) => {
      throw new Error(UNREACHABLE, { cause });
    });
    if (response.ok) return response;
    // The body stays out of the message, since it may quote the key.
    await response.body?.cancel();
    if (response.status === 401) throw new Error(KEY_REFUSED);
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
