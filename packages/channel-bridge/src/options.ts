import type { Agent, Asset, Attachment, Clock, ErrorInfo, RecordStore, SettingValues } from '@plugyard/core';
import type { Drop } from './channel/drops.js';
import type { ChannelActivity, ChannelStatus } from './channel/wire.js';
import type { Commands } from './conversation/types.js';

export interface BridgeOptions {
  /** The channel instance. It names the chats to the agent, and the plugin in hints. */
  id: string;
  type: 'whatsapp' | 'desktop';
  /** Read for each message: `owner`, `members`, `allowGroups`, and `access` and `memberAccess` where declared. */
  settings: () => SettingValues;
  agent: Agent;
  /** For this bridge alone, and for one process at a time. */
  records: RecordStore;
  files: ChannelFiles;
  commands?: Commands;
  /** Turns a voice note into text. The sender is told what it throws. */
  transcribe?: (audio: Attachment, signal: AbortSignal) => Promise<string>;
  /** Must not throw. */
  onEvent?: (event: BridgeEvent) => void;
  clock?: Clock;
}

export interface ChannelFiles {
  /** The plugin's own folders, with links resolved. An attachment anywhere else is refused. */
  folders(): string[];
  /** Puts a file where the plugin can read it, for one attempt to send it. */
  stage(file: Asset | Attachment): Promise<{ path: string; remove(): Promise<void> }>;
}

export type BridgeEvent =
  | { type: 'status'; status: ChannelStatus }
  | { type: 'activity'; activity: ChannelActivity }
  | { type: 'dropped'; drop: Drop }
  /** Comes once, and is for the owner. After `unstable` the host should stop the plugin, which ends its retries. */
  | { type: 'link-lost'; reason: 'logged-out' | 'unstable'; error: ErrorInfo }
  /** What a desktop channel has to say. It has no chat, so this is for the owner's other channels. */
  | { type: 'relay'; markdown: string; assets: Asset[] }
  /** For the log: a write or a send failed. */
  | { type: 'error'; error: ErrorInfo };

export interface ChannelInfo {
  status: ChannelStatus;
  activity: ChannelActivity;
  drops: Drop[];
  /** Messages and files that wait in the outbox. */
  unsent: number;
  /** For the owner, at the end of setup and in `info`. */
  warnings: string[];
}

/** The options with their defaults. */
export type Deps = BridgeOptions & Required<Pick<BridgeOptions, 'clock' | 'onEvent'>>;
