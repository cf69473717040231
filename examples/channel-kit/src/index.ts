export { type Attachment, Channel, type ChannelHandlers, type Message, type Status } from './channel.js';
export { Connection } from './connection.js';
export { dataPath, readSettings } from './environment.js';
export { messageOf } from './errors.js';
export { SAMPLE_RATE } from './voice/audio.js';
export type { Call } from './voice/call.js';
export type { CallView, Line } from './voice/line.js';
export { voiceSettings } from './voice/provider.js';
export { Switchboard } from './voice/switchboard.js';
