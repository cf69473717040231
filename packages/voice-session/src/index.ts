export { CALL_OWNER } from './call-backs/call-backs.js';
export { PLAN_CALL } from './call-backs/tool.js';
export type { ChatCommand, VoiceChannel, VoiceOptions } from './options.js';
export { createVoiceSession, type VoiceSession } from './session.js';
