import type { Line } from './line.js';
import type { ToolCall } from './realtime/tools.js';

/** How long the provider may take to answer. */
export const PROVIDER_TIMEOUT_MS = 60_000;
export const UNREACHABLE = 'The provider could not be reached.';
export const KEY_REFUSED = 'The provider refused the key.';

/** Turns one call's sound into words, and words into sound. It decides nothing. */
export interface Engine {
  /** Only a speech-to-speech engine has one. */
  readonly model?: VoiceModel;
  readonly isOwnerSpeaking: boolean;
  /** Takes the microphone's PCM, in whole samples. */
  hear(pcm: Buffer): void;
  /** Takes the place of `hear` while the call is muted. */
  skip(pcm: Buffer): void;
  /** Reads `text` out. Resolves to what was said once it has been played, or to `undefined` if it was cut off. */
  speak(text: string, cutOff: AbortSignal): Promise<string | undefined>;
}

/** A model that hears the owner and answers in its own words. */
export interface VoiceModel {
  /** Has it answer the conversation so far. Resolves as `speak` does. */
  reply(mayUseTools: boolean, cutOff: AbortSignal): Promise<string | undefined>;
  /** Tells it something, without asking for a reply. */
  note(text: string): void;
}

export interface Utterance {
  /** Empty for noise and for echo. */
  words: Promise<string>;
  /** All of it was recorded after the call's own voice last stopped, so it cannot be an echo. */
  isClear: boolean;
}

/** What an engine knows of its call. */
export interface EngineContext {
  line: Line;
  /** Aborts when the call ends. */
  over: AbortSignal;
  onSpeechStarted(): void;
  onUtterance(utterance: Utterance): void;
  /** The model has answered in its own words, which may still be playing. */
  onReply(text: string): void;
  onToolCall(call: ToolCall): void;
  onFailure(error: unknown): void;
}

export type StartEngine = (context: EngineContext) => Engine;
