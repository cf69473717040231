import type OpenAI from 'openai';
import { z } from 'zod';
import { audioEndpoints } from './compatible/endpoints.js';
import { TurnTakingEngine } from './compatible/engine.js';
import type { StartEngine } from './engine.js';
import { RealtimeEngine } from './realtime/engine.js';

/** The settings that a plugin with calls declares in its manifest. An empty one means the provider's default. */
export const voiceSettings = z.object({
  transcriptionModel: z.string().default(''),
  speechModel: z.string().default(''),
  voice: z.string().default(''),
});
export type VoiceSettings = z.output<typeof voiceSettings>;

export interface Provider extends VoiceSettings {
  baseUrl: string;
  apiKey: string;
}

const OPENAI_DEFAULTS = {
  speechModel: 'gpt-realtime-2.1-mini',
  transcriptionModel: 'gpt-transcribe' satisfies OpenAI.AudioModel,
};
/** OpenAI has retired these names, and compatible servers still go by them. */
const COMPATIBLE_DEFAULTS = { speechModel: 'tts-1', transcriptionModel: 'whisper-1' };
const DEFAULT_VOICE = 'alloy';
/** Only `audio/speech` had these. A migration cannot replace them, since a compatible server may serve them. */
const RETIRED_AT_OPENAI = /^(tts-1|gpt-4o-mini-tts)|^(fable|nova|onyx)$/;

/**
 * The engine for the owner's OpenAI or compatible provider, if the host passed a key for it.
 * `briefing` is the host's instructions for a voice model.
 */
export function ownersEngine(settings: VoiceSettings): ((briefing: string) => StartEngine) | undefined {
  const apiKey = process.env.MERCURY_PROVIDER_OPENAI_API_KEY;
  const baseUrl = (process.env.MERCURY_PROVIDER_OPENAI_BASE_URL || 'https://api.openai.com/v1').replace(/\/$/, '');
  if (!apiKey) return undefined;

  const isOpenAi = /(^|\.)api\.openai\.com$/.test(URL.parse(baseUrl)?.hostname ?? '');
  // A gateway in front of OpenAI is known by the model that the owner names.
  const isRealtime = isOpenAi || /realtime/i.test(settings.speechModel);
  const defaults = { ...(isRealtime ? OPENAI_DEFAULTS : COMPATIBLE_DEFAULTS), voice: DEFAULT_VOICE };
  const choose = (key: keyof VoiceSettings): string => {
    if (!isRealtime || !RETIRED_AT_OPENAI.test(settings[key])) return settings[key] || defaults[key];
    console.error(`The Realtime API has no "${settings[key]}", so calls use "${defaults[key]}" as their ${key}.`);
    return defaults[key];
  };
  const provider: Provider = {
    baseUrl,
    apiKey,
    speechModel: choose('speechModel'),
    transcriptionModel: choose('transcriptionModel'),
    voice: choose('voice'),
  };
  return (briefing) => (context) =>
    isRealtime
      ? new RealtimeEngine(provider, briefing, context)
      : new TurnTakingEngine(audioEndpoints(provider), context);
}
