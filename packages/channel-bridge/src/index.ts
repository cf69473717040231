export type { OwnerTurn } from '@plugyard/core';
export { type Bridge, createBridge } from './bridge.js';
export type { Drop, DropReason } from './channel/drops.js';
export {
  type ChannelActivity,
  type ChannelDevice,
  type ChannelState,
  type ChannelStatus,
  offersCode,
} from './channel/wire.js';
export { Conversation } from './conversation/conversation.js';
export type { CommandChat, Commands, ConversationOptions, Message } from './conversation/types.js';
export type { BridgeEvent, BridgeOptions, ChannelFiles, ChannelInfo } from './options.js';
export { splitMessage } from './text/split.js';
export { toWhatsApp } from './text/whatsapp.js';
