import { type Attachment, abortWith, isJsonObject, PlugyardError } from '@plugyard/core';
import { explain, noProvider, type ProviderError, toProviderError } from './failures.js';
import { isOpenAi, type Provider } from './provider.js';

const OPENAI_MODEL = 'gpt-transcribe';
/** The name that compatible servers know. */
const COMPATIBLE_MODEL = 'whisper-1';
/** OpenAI shuts these down on 26 February 2027, and a plugin may still have one as its default. */
const RETIRED_AT_OPENAI = /^(whisper-1$|gpt-4o-(mini-)?transcribe)/;
const TIMEOUT_MS = 120_000;

/** The SDK's provider for compatible servers has no transcription, and it is one request. */
export async function transcribe(
  providers: Provider[],
  audio: Attachment,
  signal?: AbortSignal,
  chosenModel?: string,
): Promise<string> {
  const provider = providers.find(({ id }) => id === 'openai');
  if (!provider) throw noProvider('A voice note needs the OpenAI provider, which is not set up.');
  const model = modelOn(provider, chosenModel || provider.transcriptionModel);
  const form = new FormData();
  form.set('model', model);
  // OpenAI detects the format by the extension, and accepts Opus only under its container's.
  form.set('file', new Blob([audio.bytes], { type: audio.mimeType }), audio.name.replace(/\.opus$/i, '.ogg'));

  // On Node 20 a timeout that only `AbortSignal.any` holds may be collected, and then never fires.
  const stop = new AbortController();
  const unlink = abortWith(stop, AbortSignal.timeout(TIMEOUT_MS), signal);
  let rejection: ProviderError;
  try {
    const response = await fetch(`${provider.baseUrl.replace(/\/$/, '')}/audio/transcriptions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${provider.apiKey}` },
      body: form,
      signal: stop.signal,
    });
    const answer: unknown = response.ok ? await response.json() : await response.text();
    if (isJsonObject(answer) && typeof answer.text === 'string') return answer.text.trim();
    rejection = { status: response.status, message: typeof answer === 'string' ? answer : 'no transcript' };
  } catch (error) {
    signal?.throwIfAborted();
    rejection = toProviderError(error);
  } finally {
    unlink();
  }
  if (rejection.status !== 404) throw explain(rejection, provider);
  throw new PlugyardError(
    'NEEDS_SETUP',
    `The server of the OpenAI provider cannot transcribe speech with "${model}".`,
    chosenModel
      ? { hint: 'Change or clear the "transcriptionModel" setting of this channel.' }
      : {
          hint: 'Name another model in transcriptionModel.',
          remedy: { action: 'set-config', key: 'transcriptionModel' },
        },
  );
}

function modelOn(provider: Provider, chosen: string | undefined): string {
  if (!isOpenAi(provider)) return chosen || COMPATIBLE_MODEL;
  return chosen && !RETIRED_AT_OPENAI.test(chosen) ? chosen : OPENAI_MODEL;
}
