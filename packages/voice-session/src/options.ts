import type {
  ApprovalDecision,
  ApprovalRequest,
  Approver,
  Asset,
  Attachment,
  Clock,
  CommandDeclaration,
  ErrorInfo,
  RecordStore,
  Tools,
  Turn,
  TurnResult,
} from '@plugyard/core';

export interface VoiceOptions {
  channel: VoiceChannel;
  /** Call-backs are placed with the channel instance's `call_owner` tool. */
  tools: Tools;
  /** For this session alone, and for one process at a time. */
  records: RecordStore;
  /** The owner's IANA zone, read for each use. By default the host's. */
  timeZone?: () => string | undefined;
  /** For the log: background work failed. Must not throw. */
  onError?: (error: ErrorInfo) => void;
  clock?: Clock;
}

/** The chat beside the calls. A bridge of `@plugyard/channel-bridge` is one. */
export interface VoiceChannel {
  /** The instance that serves the channel. */
  readonly id: string;
  readonly type: 'whatsapp' | 'desktop';
  isOwner(senderId: string, senderPhone?: string): boolean;
  /** A turn on the history of the owner's chat, which posts nothing there. Never rejects. */
  runOwnerTurn(turn: Omit<Turn, 'chatId' | 'caller'> & { approver?: Approver }): Promise<TurnResult>;
  tellOwner(markdown: string, assets?: Asset[]): void;
  /** Asks in the chat until `signal` withdraws it. `undefined` when no answer came from there. */
  askApproval(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision | undefined>;
  /** Passes on the photos and documents that the owner posts, until the returned function is called. */
  watchOwnerFiles(watcher: (file: Attachment) => void): () => void;
  /** Resolves as soon as the account is connected, and at most `timeoutMs` from now. */
  whenConnected(timeoutMs: number): Promise<unknown>;
}

/** A slash command for the owner alone. */
export interface ChatCommand extends CommandDeclaration {
  /** Takes what followed the name, and resolves to Markdown. */
  run(text: string): Promise<string>;
}

/** The options with their defaults. */
export type Deps = Required<VoiceOptions>;
