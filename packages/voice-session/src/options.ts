import type { Clock, CommandDeclaration, ErrorInfo, OwnerChat, RecordStore, Tools } from '@plugyard/core';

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
export type VoiceChannel = OwnerChat;

/** A slash command for the owner alone. */
export interface ChatCommand extends CommandDeclaration {
  /** Takes what followed the name, and resolves to Markdown. */
  run(text: string): Promise<string>;
}

/** The options with their defaults. */
export type Deps = Required<VoiceOptions>;
