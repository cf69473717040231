import type { ErrorInfo } from './errors.js';
import type { ApprovalDecision, ApprovalRequest, Approver, Asset, Caller, Tool } from './tools.js';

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

/** A turn that did not come as a message, such as a question on a call. */
export type OwnerTurn = Omit<Turn, 'chatId' | 'caller'> & { approver?: Approver };

/** The owner's chat on one channel. A bridge provides it, and a voice session uses it. */
export interface OwnerChat {
  /** The instance that serves the channel. */
  readonly id: string;
  readonly type: 'whatsapp' | 'desktop';
  isOwner(senderId: string, senderPhone?: string): boolean;
  /** A turn with this chat's history, access and plan mode. It posts nothing, `/stop` ends it, and it never rejects. */
  runOwnerTurn(turn: OwnerTurn): Promise<TurnResult>;
  /** Without an owner, the message is dropped. */
  tellOwner(markdown: string, assets?: Asset[]): void;
  /** Asks until `signal` withdraws the question. `undefined` when no answer came from this chat. */
  askApproval(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision | undefined>;
  /** Passes on the photos and documents that the owner posts, until the returned function is called. */
  watchOwnerFiles(watcher: (file: Attachment) => void): () => void;
  /** Resolves as soon as the account is connected, and at most `timeoutMs` from now. */
  whenConnected(timeoutMs: number): Promise<unknown>;
}
