import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { RequestListener } from 'node:http';
import { expect } from 'vitest';
import { tempDir } from './files.ts';
import { serve } from './loopback.ts';
import { reader } from './reader.ts';

/** PCM, as calls use it. */
export const silence = (ms: number) => Buffer.alloc(ms * 48);
export const sound = (ms: number) => silence(ms).fill(Buffer.from([0, 0x20]));

/** A WAV file of one word and a pause, so that in a loop it is an utterance every two seconds. Needs espeak-ng. */
export function speechFile() {
  const path = join(tempDir(), 'speech.wav');
  execFileSync('espeak-ng', ['-m', '-w', path, '<speak>hello<break time="1500ms"/></speak>']);
  return path;
}

/**
 * Stands in for a compatible server's audio endpoints, on loopback. It recognises nothing: each recording that it gets is the
 * next text given to `hear`, or else empty. Requests for other endpoints, such as a model's, go to `otherwise`.
 */
export async function serveSpeech(otherwise: RequestListener = (_, response) => response.writeHead(404).end()) {
  const apiKey = 'sk-test-speech-key';
  const script: string[] = [];
  const recordings: File[] = [];
  const spoken: string[] = [];
  const models = new Set<string>();

  const { url } = await serve((request, response) => {
    if (!request.url?.startsWith('/v1/audio/')) return otherwise(request, response);
    if (request.headers.authorization !== `Bearer ${apiKey}`)
      return void response.writeHead(401).end(`Incorrect key: ${request.headers.authorization}`);
    const answer = async (bytes: Buffer) => {
      const body = new Response(bytes, { headers: { 'content-type': request.headers['content-type'] ?? '' } });
      if (request.url === '/v1/audio/speech') {
        const { model, input } = (await body.json()) as Record<string, string>;
        models.add(model!);
        spoken.push(input!);
        return response.end(Buffer.alloc(4800)); // A tenth of a second of silence
      }
      const form = await body.formData();
      models.add(form.get('model') as string);
      recordings.push(form.get('file') as File);
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ text: script.shift() ?? '' }));
    };
    buffer(request)
      .then(answer)
      .catch(() => response.destroy());
  });

  return {
    apiKey,
    baseUrl: `${url}/v1`,
    recordings,
    spoken,
    models,
    /** Resolves when a recording has been transcribed as `words`. */
    async hear(words: string) {
      script.push(words);
      await expect.poll(() => script).toEqual([]);
    },
    /** Resolves with the next spoken text that contains `words`. */
    said: reader(() => spoken),
  };
}
