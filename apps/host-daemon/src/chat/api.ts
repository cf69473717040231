import type { ChannelActivity, ChannelInfo, ChannelStatus } from '@plugyard/channel-bridge';
import type { Asset } from '@plugyard/core';

export interface ChannelView extends ChannelInfo {
  id: string;
  type: 'whatsapp' | 'desktop';
}

/** Emitted for each change of a channel's status, activity or drops. */
export type ChannelEvent = { type: 'channel'; channel: ChannelView };

export interface PairOptions {
  /** The number of the account to link, for a pairing code in place of a QR code. */
  phone?: string;
  /** Waits until the account is linked, and passes each new code to `onStatus`. */
  wait?: boolean;
  onStatus?: (status: ChannelStatus) => void;
  signal?: AbortSignal;
}

/** All but `list` and `info` need the daemon. */
export interface ChannelsApi {
  list(): Promise<ChannelView[]>;
  info(id: string): Promise<ChannelView>;
  /** Resolves with the status that holds the code, or with `connected`. */
  pair(id: string, options?: PairOptions): Promise<ChannelStatus>;
  /** Unlinks the account, or one of the status's `devices`. */
  unlink(id: string, device?: string): Promise<ChannelView>;
  /** Sends the owner a message, and resolves when the plugin has accepted it. */
  test(id: string, options?: { signal?: AbortSignal }): Promise<ChannelView>;
}

export type ChatEvent =
  /** Always the first event. Messages can be sent from now on. */
  | { type: 'ready' }
  /** A piece of the agent's reply, in Markdown. */
  | { type: 'text'; delta: string }
  | { type: 'tool'; name: string }
  | { type: 'notice'; markdown: string }
  | { type: 'assets'; assets: Asset[] }
  /** It is open until `question-closed`. `messageId` names the message that led to it, if one did. */
  | { type: 'question'; id: string; messageId?: string; markdown: string; isSecret: boolean }
  | { type: 'question-closed' }
  /** The message that was sent with this `id` has been processed. */
  | { type: 'handled'; id: string }
  /** What a desktop channel is doing. */
  | { type: 'activity'; instance: string; activity: ChannelActivity };

/** The conversation behind `plugyard chat`. All clients that open it share it. */
export interface ChatApi {
  /** Streams it until `signal` fires or the daemon stops. When the last client leaves, the running turn is stopped. */
  open(onEvent: (event: ChatEvent) => void, signal: AbortSignal): Promise<void>;
  /**
   * Resolves as soon as the message is accepted, so that an answer or `/stop` can follow it. `seenQuestion` is the id
   * of the question that the writer saw, or `null` for none. The message cannot answer any other question. By default
   * it is the question that is open when the message arrives.
   */
  send(text: string, id: string, seenQuestion?: string | null): Promise<void>;
}

export interface ChatApis {
  channels: ChannelsApi;
  chat: ChatApi;
}
