import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { RequestListener } from 'node:http';
import { expect } from 'vitest';
import { tempDir } from './files.ts';
import { serve } from './loopback.ts';

/** A WAV file of one word and a pause, so that in a loop it is an utterance every two seconds. Needs espeak-ng. */
export function speechFile() {
  const path = join(tempDir(), 'speech.wav');
  execFileSync('espeak-ng', ['-m', '-w', path, '<speak>hello<break time="1500ms"/></speak>']);
  return path;
}

/**
 * Stands in for a provider's audio endpoints, on loopback. It recognises nothing: each recording that it gets is the
 * next text given to `hear`, or else empty. Requests for other endpoints, such as a model's, go to `otherwise`.
 */
export async function serveSpeech(otherwise: RequestListener = (_, response) => response.writeHead(404).end()) {
  const apiKey = 'sk-test-speech-key';
  const script: string[] = [];
  const recordings: File[] = [];
  const spoken: string[] = [];
  let awaitedUpTo = 0;

  const { url } = await serve((request, response) => {
    if (!request.url?.startsWith('/v1/audio/')) return otherwise(request, response);
    if (request.headers.authorization !== `Bearer ${apiKey}`)
      return void response.writeHead(401).end(`Incorrect key: ${request.headers.authorization}`);
    const answer = async (bytes: Buffer) => {
      const body = new Response(bytes, { headers: { 'content-type': request.headers['content-type'] ?? '' } });
      if (request.url === '/v1/audio/speech') {
        spoken.push(((await body.json()) as { input: string }).input);
        return response.end(Buffer.alloc(4800)); // A tenth of a second of silence
      }
      recordings.push((await body.formData()).get('file') as File);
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
    /** Resolves when a recording has been transcribed as `words`. */
    async hear(words: string) {
      script.push(words);
      await expect.poll(() => script).toEqual([]);
    },
    /** Resolves with the next spoken text that contains `words`. */
    async said(words: string) {
      const find = () => spoken.findIndex((text, index) => index >= awaitedUpTo && text.includes(words));
      await expect.poll(() => (find() >= 0 ? words : spoken.slice(awaitedUpTo))).toBe(words);
      awaitedUpTo = find() + 1;
      return spoken[awaitedUpTo - 1];
    },
  };
}
