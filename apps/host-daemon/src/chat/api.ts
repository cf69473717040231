import type { ChannelActivity, ChannelInfo, ChannelStatus } from '@plugyard/channel-bridge';
import type { Asset } from '@plugyard/core';

export interface ChannelView extends ChannelInfo {
  id: string;
  type: 'whatsapp' | 'desktop';
}

/** Comes with each change of a channel's status, activity or drops. */
export type ChannelEvent = { type: 'channel'; channel: ChannelView };

export interface PairOptions {
  /** The number of the account to link, for a pairing code in place of a QR code. */
  phone?: string;
  /** Goes on until the account is linked, and gives `onStatus` each fresh code. */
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
  unlink(id: string): Promise<ChannelView>;
  /** Sends the owner a message, and resolves when the plugin has taken it. */
  test(id: string, options?: { signal?: AbortSignal }): Promise<ChannelView>;
}

export type ChatEvent =
  /** Always the first. Messages can be sent from now on. */
  | { type: 'ready' }
  /** A piece of the agent's reply, in Markdown. */
  | { type: 'text'; delta: string }
  | { type: 'tool'; name: string }
  | { type: 'notice'; markdown: string }
  | { type: 'assets'; assets: Asset[] }
  /** It is open until `question-closed`. `messageId` names the message that led to it, if one did. */
  | { type: 'question'; id: string; messageId?: string; markdown: string; isSecret: boolean }
  | { type: 'question-closed' }
  /** The message that was sent with this `id` has been dealt with. */
  | { type: 'handled'; id: string }
  /** Of a desktop channel. */
  | { type: 'activity'; instance: string; activity: ChannelActivity };

/** The owner's conversation at this computer. All who have it open see the same one. */
export interface ChatApi {
  /** Follows it until `signal` fires or the daemon stops. When the last one leaves, what is running is stopped. */
  open(onEvent: (event: ChatEvent) => void, signal: AbortSignal): Promise<void>;
  /**
   * Resolves as soon as the message is taken, so that an answer or `/stop` can follow it. `seenQuestion` is the id of
   * the question that its writer had before them, or `null` for none, and it can answer no other. By default it is the
   * one that is open when the message arrives.
   */
  send(text: string, id: string, seenQuestion?: string | null): Promise<void>;
}

export interface ChatApis {
  channels: ChannelsApi;
  chat: ChatApi;
}
