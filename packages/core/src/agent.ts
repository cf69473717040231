import type { ErrorInfo } from './errors.js';
import type { Asset, Caller, Tool } from './tools.js';

export interface Agent {
  /** Never rejects. The caller must run the turns of one chat one at a time. */
  runTurn(turn: Turn): Promise<TurnResult>;
  /** Forgets a chat's history. */
  reset?(chatId: string): void;
}

export interface Turn {
  /** Whose history this turn continues. Unique across channels. */
  chatId: string;
  text: string;
  /** Shown to the model with this turn only. */
  attachments?: Attachment[];
  /** Whose tool calls these are, and who approves them. Without it the turn has no tools. */
  caller?: Omit<Caller, 'signal' | 'onProgress'>;
  /** Added to the system prompt, as for an answer that will be spoken. */
  instructions?: string;
  /** Ends the turn, down to the running tool. */
  signal: AbortSignal;
  onEvent?: (event: TurnEvent) => void;
}

export interface Attachment {
  name: string;
  mimeType: string;
  bytes: Uint8Array;
}

export type TurnEvent = { type: 'text'; delta: string } | { type: 'tool'; tool: Tool };

export interface TurnResult {
  /** Markdown. After an error, whatever had been said by then. */
  text: string;
  /** What the turn's tools made. */
  assets: Asset[];
  /** Worded for the owner. `CANCELLED` when the signal ended the turn. */
  error?: ErrorInfo;
}
